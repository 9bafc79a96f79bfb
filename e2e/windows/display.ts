import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** A display of the tests' own, so that Wine shows nothing on the developer's. */
export default async function startDisplay() {
  const server = spawn('Xvfb', ['-displayfd', '1', '-noreset'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [number] = await once(server.stdout, 'data');
  process.env.DISPLAY = `:${String(number).trim()}`;
  return () => void server.kill();
}
