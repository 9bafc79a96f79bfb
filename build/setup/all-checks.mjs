import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { constants, setPriority } from 'node:os';
import { text } from 'node:stream/consumers';
import { announce } from './shell.mjs';

/** @param {string} script */
const argsOf = (script) => ['build/run.mjs', script];

/**
 * Runs every script, whatever fails, and then throws if any did.
 * @param {string[]} inTurn These run one after another, and print as they go.
 * @param {string[]} meanwhile These use the processor time that is left over, and print last.
 */
export async function runAllChecks(inTurn, meanwhile) {
  const background = meanwhile.map(runInBackground);
  const failed = inTurn.filter(
    (script) => spawnSync(process.execPath, argsOf(script), { stdio: 'inherit' }).status !== 0,
  );
  for (const { script, output, code } of await Promise.all(background)) {
    process.stdout.write(output);
    if (code !== 0) failed.push(script);
  }
  if (failed.length > 0) throw new Error(`failed: ${failed.join(', ')}`);
  announce(`passed: ${[...inTurn, ...meanwhile].join(', ')}`);
}

/** @param {string} script */
async function runInBackground(script) {
  const child = spawn(process.execPath, argsOf(script), { stdio: ['ignore', 'pipe', 'pipe'] });
  if (child.pid) setPriority(child.pid, constants.priority.PRIORITY_LOW);
  const [progress, findings, [code]] = await Promise.all([
    text(child.stderr),
    text(child.stdout),
    once(child, 'close'),
  ]);
  return { script, output: progress + findings, code };
}
