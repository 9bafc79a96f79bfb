/** An npm registry on loopback, which serves real packages out of this project's `node_modules`. */
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';

export async function startNpmRegistry(scratch: string) {
  const served = new Map<string, string | Buffer>();
  const server = createServer((request, response) => {
    const body = served.get(request.url!);
    response.writeHead(body ? 200 : 404, { 'cache-control': 'no-store' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    /** For a project's `.npmrc`. */
    settings: [
      `registry=${origin}`,
      'noproxy=127.0.0.1',
      'audit=false',
      'update-notifier=false',
      // The npm that runs the tests may pass this down to DSH, so every install gets it.
      'omit-lockfile-registry-resolved=true\n',
    ].join('\n'),
    /** Makes a package that has no dependencies the latest release, under this number. */
    release(name: string, version: string) {
      const folder = mkdtempSync(join(scratch, 'release-'));
      const installed = join(import.meta.dirname, '..', '..', 'node_modules', name);
      cpSync(installed, join(folder, 'package'), { recursive: true, dereference: true });
      const file = join(folder, 'package', 'package.json');
      writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), version }));
      const archive = execFileSync('tar', ['-cz', 'package'], { cwd: folder });
      const path = `/${name}/-/${name}-${version}.tgz`;
      const integrity = `sha512-${createHash('sha512').update(archive).digest('base64')}`;
      const { versions = {} } = JSON.parse(String(served.get(`/${name}`) ?? '{}'));
      versions[version] = { name, version, dist: { tarball: origin + path, integrity } };
      served.set(path, archive);
      served.set(`/${name}`, JSON.stringify({ name, versions, 'dist-tags': { latest: version } }));
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
