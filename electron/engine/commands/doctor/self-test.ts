import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { release, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Call } from '../../../../shared/commands';
import type { Finding } from '../../../../shared/commands/host';
import { attentionMessages, reasonMessages, stateLabels } from '../../../../shared/messages/runs';
import { isOpen, type Run } from '../../../../shared/run';
import { verbatim, type Text } from '../../../../shared/text';
import { MINUTE } from '../../../../shared/time';
import { VERSION } from '../../../../shared/version';
import { HostRefusal, type Host } from '../../dsh/host';
import { currentLanguage } from '../../store/language';
import type { HostLink } from '../../dsh/link';
import type { Stores } from '../../store/stores';
import type { TaskChanges } from '../../tasks/changes';
import { error, ok, report, warning, type Report } from './findings';
import { hostStates, selfTestWords as words } from './messages';

export type SelfTestParts = Pick<Stores, 'settings'> & {
  link: HostLink;
  changes: TaskChanges;
  call: Call;
};

const PROMPT = 'This is a connection test. Run the command `echo ready`, and reply with one word.';
const PATIENCE = 2 * MINUTE;

/**
 * Runs a harmless task through the user's host. The report is for pasting into a bug, so it is
 * made only of fixed sentences, counts and codes: never of what DSH or the user wrote.
 */
export async function selfTest(parts: SelfTestParts): Promise<Report> {
  const { link, settings } = parts;
  const system = `${process.platform} ${release()} ${process.arch}, Node ${process.versions.node}`;
  const findings = [ok('belfry', verbatim(`Belfry ${VERSION}, ${system}`))];
  if (settings.current.startHost === 'yes') await link.start().catch(() => null);
  const host = await link.require().catch(() => null);
  if (!host) {
    return report([...findings, error('host', hostStates[link.status.state], words.seeDoctor)]);
  }
  findings.push(ok('host', words.connected(host.dialect)));
  findings.push(await step('catalog', words.listing, () => readCatalog(host)));

  const folder = await realpath(await mkdtemp(join(tmpdir(), 'belfry-self-test-')));
  const trial: { run?: Run } = {};
  findings.push(await step('run', words.running, () => runIn(folder, parts, trial)));
  findings.push(await step('tidy', words.tidying, () => tidyUp(folder, parts, trial.run)));
  return report(findings);
}

async function step(id: string, doing: Text, work: () => Promise<Finding>): Promise<Finding> {
  try {
    return await work();
  } catch (cause) {
    const code = cause instanceof HostRefusal ? cause.code : null;
    const plain = code !== null && /^[a-z/-]{1,60}$/.test(code) ? code : null;
    return error(id, words.failed(doing, plain), words.seeDoctor);
  }
}

async function readCatalog(host: Host): Promise<Finding> {
  const [presets, models] = await Promise.all([
    host.presets(),
    host.models(),
    host.workspaces(),
    host.conversations(),
    host.reminders(),
  ]);
  return ok('catalog', words.listed(presets.length, models.length));
}

async function runIn(
  workspace: string,
  parts: SelfTestParts,
  trial: { run?: Run },
): Promise<Finding> {
  const { call } = parts;
  const deadline = Date.now() + PATIENCE;
  trial.run = await call('tasks.test', {
    name: words.taskName[currentLanguage(parts)],
    prompt: PROMPT,
    rule: { kind: 'delay', seconds: 1 },
    target: { kind: 'new', workspace },
    permission: 'read-only',
    notify: 'never',
  });
  while (isOpen(trial.run) && Date.now() < deadline) {
    trial.run = await call('runs.wait', { id: trial.run.id, state: trial.run.state });
  }
  return judge(trial.run);
}

function judge({ state, reason, attention, deliveredAt, tokens }: Run): Finding {
  if (state === 'done' && attention === null) return ok('run', words.ran(tokens.output));
  const why = reason ? reasonMessages[reason] : attention && attentionMessages[attention];
  const message = words.ended(stateLabels[state], reason ?? attention, deliveredAt !== null);
  return (state === 'done' ? warning : error)('run', message, why?.advice ?? words.seeDoctor);
}

async function tidyUp(
  folder: string,
  parts: SelfTestParts,
  run: Run | undefined,
): Promise<Finding> {
  const { call, link, changes } = parts;
  try {
    const last = run && isOpen(run) ? await call('runs.cancel', { id: run.id }) : run;
    if (last) await changes.remove([{ id: last.taskId }]);
    const host = await link.require();
    if (last?.conversationId) await host.archive(last.conversationId);
    const workspace = (await host.workspaces()).workspaces.find(({ path }) => path === folder);
    if (workspace) await host.removeWorkspace(workspace.id);
    return ok('tidy', words.tidied);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
