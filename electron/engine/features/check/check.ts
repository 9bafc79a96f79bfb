import { DONE_EXIT_CODE, NOTHING_TO_DO_EXIT_CODE } from '../../../../shared/check';
import { workspaceOf, type Task } from '../../../../shared/task';
import type { Text } from '../../../../shared/text';
import { SECOND } from '../../../../shared/time';
import type { Host } from '../../dsh/host';
import { withOutput } from '../../runs/detail';
import { currentLanguage } from '../../store/language';
import type { Stores } from '../../store/stores';
import { RunStop, type RunContext, type RunExtension } from '../../runs/extension';
import { CARRIED_CHARACTERS, carriedText } from '../carried-text';
import { describeEnd } from '../command-problems';
import { RunFiles, type RunFileParts } from '../run-files';
import { taskShelf } from '../task-shelf';
import type { ToolParts } from '../tools/tools';
import { findingsSchema, FindingsStore, unhandled, type Findings } from './findings';
import { checkProblems, promptWords } from './messages';
import { launcherFor } from './sandbox';
import { StateFolders } from './state-folders';

type Check = NonNullable<Task['check']>;

export type CheckParts = RunFileParts & ToolParts & Pick<Stores, 'tasks'>;

/** Runs the user's command before the model, which is not called if there is nothing to do. */
export function check(parts: CheckParts): RunExtension {
  const found = new FindingsStore(taskShelf(parts, 'check-findings', findingsSchema), (error) =>
    parts.log.error("storing a check's output", error),
  );
  const files = new RunFiles(
    parts,
    'check-output',
    ({ id, taskId }) => Boolean(parts.tasks.get(taskId)?.check) && found.get(taskId)?.runId === id,
  );
  const states = new StateFolders(parts);
  let env: Promise<NodeJS.ProcessEnv> | undefined;

  async function look(
    { run, task, host, signal }: RunContext & { host: Host; signal: AbortSignal },
    { command, timeoutSeconds, includeOutput }: Check,
  ): Promise<Findings> {
    const stored = found.get(task.id);
    const before = stored?.command === command ? stored : undefined;
    if (before?.runId === run.id && before.finished) return before;

    const fail = (problem: Text, words = ''): RunStop =>
      new RunStop('failed', 'check-failed', withOutput(problem, words));
    const folder = await folderOf(task, host);
    if (folder === null) throw fail(checkProblems.noWorkspace);
    const stateFolder = states.make(task.id);
    const launcher = await launcherFor(parts, { task, host }, { workspace: folder, stateFolder });
    if (launcher === null) throw fail(checkProblems.noSandbox);
    const { runCommand, terminalEnv, MOST_OUTPUT_CHARACTERS } = await import('../run-command');
    const variables = await (env ??= terminalEnv(parts.env));
    const earlier = unhandled(before, MOST_OUTPUT_CHARACTERS);
    const begun = { command, runId: run.id, finished: false, done: false, earlier, latest: '' };
    const store = (latest: string | null, finished: boolean): Findings =>
      found.keep(task.id, { ...begun, latest, finished });

    signal.throwIfAborted();
    found.save(task.id, begun);
    const { end, output, errors } = await runCommand({
      command,
      folder,
      env: variables,
      stateFolder,
      launcher,
      timeoutMs: timeoutSeconds * SECOND,
      signal,
      onOutput: (soFar) => found.keepGrowing(task.id, { ...begun, latest: soFar }),
    }).finally(() => found.flush(task.id));
    if (end.kind === 'exit' && end.code === DONE_EXIT_CODE)
      return found.keep(task.id, { ...begun, latest: output, finished: true, done: true });
    if (end.kind === 'exit' && end.code === 0) {
      if (!includeOutput || output.length <= MOST_OUTPUT_CHARACTERS) return store(output, true);
      store(null, false);
      throw fail(checkProblems.tooLong(MOST_OUTPUT_CHARACTERS));
    }
    if (end.kind !== 'exit' || end.code !== NOTHING_TO_DO_EXIT_CODE) {
      store(null, false);
      const problem = describeEnd(end, timeoutSeconds);
      const told = launcher.length > 0 ? checkProblems.inSandbox(problem) : problem;
      throw fail(told, errors.trim() || output.slice(0, 1000));
    }
    return store(null, true);
  }

  function quote(runId: string, introduction: Text, output: string | null): string[] {
    if (!output?.trim()) return [];
    const language = currentLanguage(parts);
    const quoted = carriedText(introduction, output, language);
    if (output.length <= CARRIED_CHARACTERS) return [quoted];
    return [quoted, promptWords.wholeOutput(files.write(runId, output), output.length)[language]];
  }

  return {
    appliesTo: (task) => task.check !== null,
    decidesTarget: true,
    async brief(context) {
      const { check } = context.task;
      if (check === null) return {};
      const { earlier, latest, done } = await look(context, check);
      if (done) {
        const said = check.includeOutput
          ? [...new Set([latest, ...earlier])].join('\n').trim()
          : null;
        throw new RunStop('done', 'check-says-done', said);
      }
      if (latest === null && earlier.length === 0) throw new RunStop('skipped', 'nothing-to-do');
      if (!check.includeOutput) return {};
      const { id } = context.run;
      const unrepeated = [...new Set(earlier)].filter((output) => output !== latest);
      return {
        sections: [
          ...unrepeated.flatMap((output) => quote(id, promptWords.earlierCheckOutput, output)),
          ...quote(id, promptWords.checkOutput, latest),
        ],
      };
    },
    ended({ run }) {
      if (!parts.tasks.has(run.taskId)) parts.ledger.afterCommit(() => states.remove(run.taskId));
      if (run.state !== 'done' && run.reason !== 'cancelled-by-user') return;
      const briefed = run.trigger === 'continue' ? run.parentRunId : run.id;
      if (found.get(run.taskId)?.runId === briefed) found.save(run.taskId, null);
    },
  };
}

async function folderOf({ target }: Task, host: Host): Promise<string | null> {
  if (target.kind !== 'existing') return workspaceOf(target);
  const conversations = await host.conversations();
  return conversations.find(({ id }) => id === target.conversationId)?.workspacePath ?? null;
}
