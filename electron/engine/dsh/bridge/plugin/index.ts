// The bridge: Belfry's plugin inside DSH, bundled to one file. It decides and stores nothing.
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { announce } from './announce';
import { redirectCaches } from './caches';
import type { Dsh } from './dsh';
import { harmlessly } from './harmlessly';
import { serve } from './routes';
import { standGuard } from './stand-guard';

export const name = 'belfry-bridge';

export function apply(dsh: Dsh): void {
  const folder = fileURLToPath(new URL(/* @vite-ignore */ '.', import.meta.url));
  harmlessly(() => dsh.inject(['shell'], (scope) => harmlessly(() => redirectCaches(scope))));
  // An exported `inject` would fail the boot of a DSH that lacks the service.
  harmlessly(() =>
    dsh.inject(['webServer'], (scope) => {
      harmlessly(() => serve(scope, standGuard(scope, dirname(folder)), folder));
      harmlessly(() => announce(scope, folder));
    }),
  );
}
