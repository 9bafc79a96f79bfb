// Belfry 0.1.0 installed its bridge as a package in each profile. This takes that one out.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { profileFile, profilesIn, readText, saveText, withAccessTo } from '../integrations/files';
import { bridgeFolder } from './folder';

const NAME = 'belfry-bridge';

export const profilesWithPackage = (dshHome: string): string[] =>
  profilesIn(dshHome).filter((profile) =>
    readText(profileFile(dshHome, profile, 'package.json')).includes(`"${NAME}"`),
  );

export function removeBridgePackage(dshHome: string): void {
  for (const profile of profilesWithPackage(dshHome)) {
    const file = profileFile(dshHome, profile, 'package.json');
    // It is named twice: as a dependency, and in the list of bundles.
    const manifest: unknown = JSON.parse(readText(file).trim(), (key, value: unknown) => {
      if (key === NAME) return undefined;
      return (
        z
          .array(z.unknown())
          .safeParse(value)
          .data?.filter((each) => each !== NAME) ?? value
      );
    });
    saveText(file, `${JSON.stringify(manifest, null, 2)}\n`);
    remove(profileFile(dshHome, profile, join('node_modules', NAME)));
  }
  remove(join(bridgeFolder(dshHome), 'bridge'));
}

const remove = (path: string): void =>
  withAccessTo(path, () => rmSync(path, { recursive: true, force: true }));
