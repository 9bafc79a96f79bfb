import { CommanderError, type Option } from 'commander';
import { VERSION } from '../../shared/version';
import { hideSecretVariables } from '../engine/store/sealing/hide-variables';
import { addNextCommand } from './commands/next';
import { BAD_INPUT, fail } from './failure';
import { inTermsOf } from './flag-names';
import { words } from './language';
import { program } from './program';

async function main(args: string[]): Promise<void> {
  hideSecretVariables();
  if (args.length === 0) return (await import('./launch')).openApp();

  // The program's own options are looked for everywhere, even in the value of `--prompt`.
  if (args[0]?.startsWith('-'))
    program.version(VERSION, '--version', words('print the version', '显示版本'));
  // Scripts call `next` in loops, and it needs neither the other commands nor a connection.
  if (args[0] === 'next') addNextCommand();
  else await addCommandsFor(args[0]);
  await program.parseAsync(args, { from: 'user' });
}

/** What scripts and prompts ask most often loads only its own group, and no schema. */
async function addCommandsFor(name: string | undefined): Promise<void> {
  program.hook('preAction', (await import('./names')).findIds);
  switch (name) {
    case 'status':
      return (await import('./commands/engine')).addEngineCommands();
    case 'list':
      return (await import('./commands/tasks')).addTaskCommands();
    case 'runs':
      return (await import('./commands/records')).addRecordCommands();
    default:
      return (await import('./commands/all')).addAllCommands();
  }
}

/** Runs one command to its end, and sets the exit code. It never rejects. */
export async function runCommandLine(args: string[]): Promise<void> {
  // A reader such as `head` may leave early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') fail(error);
    process.exit();
  });
  let options: readonly Option[] = [];
  program.hook('preAction', (_, command) => void (options = command.options));
  await main(args).catch((error: unknown) => {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
    else fail(inTermsOf(options, error));
  });
}
