// The sandbox has one writable root, and package managers fail when they cannot write their caches.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CACHES_FOLDER } from '../contract';
import type { Dsh } from './dsh';

/** Only caches move. A home that also holds logins or toolchains, as Cargo's does, would lose them. */
const CACHE_VARIABLES = [
  'XDG_CACHE_HOME',
  'npm_config_cache',
  'npm_package_config_node_gyp_devdir',
  'PNPM_HOME',
  'YARN_CACHE_FOLDER',
  'YARN_GLOBAL_FOLDER',
  'BUN_INSTALL_CACHE_DIR',
  'PIP_CACHE_DIR',
  'UV_CACHE_DIR',
  'POETRY_CACHE_DIR',
  'COMPOSER_CACHE_DIR',
  'GOCACHE',
  'GOMODCACHE',
];

interface ShellRequest {
  env?: object;
  sandboxPolicy?: { workspaceRoot?: string };
}

/** For every command in one of Belfry's worktrees, a subagent's and a verify command too. */
export function redirectCaches(dsh: Dsh): void {
  const shell = dsh.get('shell');
  if (!shell) return;
  // DSH lets a plugin add only variables that begin with DSH_, so its own method is wrapped.
  const methods = Object.getPrototypeOf(shell) as typeof shell;
  const { resolve } = methods as { resolve: (this: unknown, request: object) => object };
  dsh.effect(() => {
    methods.resolve = function (request: ShellRequest) {
      return resolve.call(this, withCaches(request));
    };
    return () => void (methods.resolve = resolve);
  });
}

function withCaches(request: ShellRequest): ShellRequest {
  const root = request.sandboxPolicy?.workspaceRoot;
  const caches = root && join(root, '.git', CACHES_FOLDER);
  if (!caches || !existsSync(caches)) return request;
  const places = Object.fromEntries(CACHE_VARIABLES.map((name) => [name, join(caches, name)]));
  // Go makes its modules read-only, and the copy could then not be deleted.
  const GOFLAGS = `${process.env.GOFLAGS ?? ''} -modcacherw`.trim();
  return { ...request, env: { ...places, GOFLAGS, ...request.env } };
}
