/** `npm run demo`: Belfry with a throwaway DSH and a scripted model. It leaves nothing behind. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { announce } from '../../build/setup/shell.mjs';
import { createHome } from '../rig/app-home';
import { BELFRY_BIN } from '../rig/cli';
import { startRealHost } from '../rig/real-host';
import { startScriptedModel } from '../rig/scripted-model';
import { SAMPLE_REPORT, sampleAnswer, sampleTasks } from './samples';

const { DISPLAY, WAYLAND_DISPLAY } = process.env;
const hasDisplay = process.platform !== 'linux' || Boolean(DISPLAY || WAYLAND_DISPLAY);

announce('starting a throwaway DSH');
const model = await startScriptedModel({ answer: sampleAnswer });
const host = await startRealHost({ model });
const workspace = host.makeFolder('sample-project');
writeFileSync(join(workspace, 'report.md'), SAMPLE_REPORT);
const home = createHome({ host });

if (!hasDisplay) announce('there is no display, so the demo runs under `belfry serve`');
const belfry = spawn(process.execPath, [BELFRY_BIN, ...(hasDisplay ? [] : ['serve'])], {
  env: { ...process.env, ...home.env },
  stdio: 'inherit',
});
const ended = once(belfry, 'exit');
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => belfry.kill());

async function showFirstRun() {
  await home.whenReady();
  const [first] = await Promise.all(
    sampleTasks(workspace).map((task) => home.call('tasks.create', task)),
  );
  announce(
    `"${first!.name}" runs in 10 seconds. DSH is at ${host.loginUrl}. Ctrl+C ends the demo.`,
  );
  announce(`the command line reaches it with BELFRY_HOME=${home.home}`);
  const { answer } = await home.waitForRun(first!.id, 'done');
  announce(`"${first!.name}" is done:\n\n${answer}\n`);
}

showFirstRun().catch((error: Error) => announce(error.message));
const [code] = await ended;
await host.stop();
home.remove();
process.exit(code ?? 0);
