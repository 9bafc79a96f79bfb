import { accessSync, constants, statfsSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { holidaysOf } from '../../../../shared/calendar/holidays';
import type { Finding } from '../../../../shared/commands/host';
import { healthLabels, reasonMessages } from '../../../../shared/messages/runs';
import { storageMessages } from '../../../../shared/messages/storage';
import type { Notice } from '../../../../shared/notice';
import { isPaused } from '../../../../shared/task';
import type { TaskSummary } from '../../../../shared/task/view';
import { SECOND } from '../../../../shared/time';
import { usersDshHome } from '../../dsh/home';
import type { Channels } from '../../features/channels/channels';
import type { Text } from '../../../../shared/text';
import { SECRETS_NOTICE } from '../../store/sealing/watch';
import { reachesAny } from '../../runs/own-folders';
import type { Stores } from '../../store/stores';
import type { TaskViews } from '../../tasks/views';
import { describeSetAside, SET_ASIDE } from '../../store/faults';
import type { RunTable } from '../../store/run-table';
import { channelFindings } from './channel-findings';
import { error, ok, report, warning, type Report } from './findings';
import { hostFindings, integrationFindings, type HostParts } from './host-findings';
import { storeWords, taskWords, withDetail } from './messages';
import { secretsFinding } from './secrets-finding';
import { sharedFolderFindings } from './shared-folder';

export type DoctorParts = HostParts &
  Pick<Stores, 'tasks' | 'notices' | 'secrets'> & {
    views: TaskViews;
    channels: Pick<Channels, 'list'>;
  };

const MEGABYTE = 1024 * 1024;
const LOW_SPACE_MB = 200;
/** Longer than a drive gets to answer. */
const HEALTH_PATIENCE_MS = 10 * SECOND;
/** Other findings say the same as these, and as things stand now. */
const NOTICES_LEFT_OUT: Notice['kind'][] = [
  'login',
  'task-blocked',
  'task-paused',
  'agent-task',
  'send-failed',
];

/** What is wrong and how to mend it. It changes nothing in DSH and starts no host. */
export async function checkUp(parts: DoctorParts): Promise<Report> {
  const now = Date.now();
  await parts.views.refreshHealth(parts.tasks.all(), HEALTH_PATIENCE_MS);
  const tasks = parts.tasks.all().map((task) => parts.views.of(task));
  return report([
    ...(await hostFindings(parts, now)),
    ...(await sharedFolderFindings(usersDshHome(parts))),
    storeFinding(parts.home),
    ...(await temporaryFindings(parts)),
    await secretsFinding(parts.secrets),
    ...pauseFindings(parts, now),
    ...taskFindings(parts, tasks),
    ...calendarFindings(parts, tasks),
    ...channelFindings(parts.channels.list()),
    ...(await integrationFindings(parts)),
    ...parts.notices
      .all()
      .filter(({ kind }) => !NOTICES_LEFT_OUT.includes(kind))
      .filter(({ id }) => ![SET_ASIDE, SECRETS_NOTICE].some((prefix) => id.startsWith(prefix)))
      .map(({ id, title, body }) => warning(`notice:${id}`, title, body)),
  ]);
}

function storeFinding(home: string): Finding {
  try {
    accessSync(home, constants.W_OK);
  } catch {
    return error('store', storeWords.unusable, storageMessages.notWritable(home));
  }
  const { bavail, bsize } = statfsSync(home);
  const free = Math.floor((bavail * bsize) / MEGABYTE);
  const message = storeWords.free(home, free);
  if (free < LOW_SPACE_MB)
    return (free === 0 ? error : warning)('store', message, storeWords.makeRoom);
  const shared = process.platform !== 'win32' && (statSync(home).mode & 0o022) !== 0;
  return shared ? warning('store', message, storeWords.makePrivate) : ok('store', message);
}

/** DSH lets every writing task write in the temporary folder. */
async function temporaryFindings(parts: DoctorParts): Promise<Finding[]> {
  if (parts.tasks.all().every(({ permission }) => permission === 'read-only')) return [];
  const folders = [parts.home, usersDshHome(parts)];
  const reached = await Promise.all(['/tmp', tmpdir()].map((root) => reachesAny(root, folders)));
  return reached.includes(true)
    ? [warning('temporary', storeWords.temporary, storeWords.moveOut)]
    : [];
}

function pauseFindings({ settings }: DoctorParts, now: number): Finding[] {
  const paused = isPaused(settings.current.pausedUntil, now);
  return paused ? [warning('pause', taskWords.allPaused, taskWords.resumeAll)] : [];
}

function taskFindings(parts: DoctorParts, tasks: TaskSummary[]): Finding[] {
  const troubles = parts.tasks
    .allSetAside()
    .map(describeSetAside)
    .map(({ title, body }, index) => error(`set-aside:${index}`, title, body))
    .concat(tasks.flatMap((task) => troubleOf(task, parts.ledger.runs)));
  const active = tasks.filter((task) => task.status === 'active').length;
  return troubles.length > 0 ? troubles : [ok('tasks', taskWords.allWell(active))];
}

function troubleOf(task: TaskSummary, runs: RunTable): Finding[] {
  const { id, name, status, health, pausedByFailures, recent } = task;
  const last = health.state === 'failing' && recent[0] ? runs.get(recent[0].id) : null;
  const reason = health.reason && reasonMessages[health.reason];
  const key = `task:${id}`;
  const trouble = (state: Text): Text =>
    withDetail(taskWords.trouble(name, state, reason?.label), last?.detail);
  if (pausedByFailures) {
    const message = trouble(taskWords.pausedByFailures);
    return [error(key, message, taskWords.mendAndResume(reason?.advice))];
  }
  const message = trouble(healthLabels[health.state]);
  switch (health.state) {
    case 'blocked':
    case 'failing':
      return status === 'active' ? [error(key, message, reason?.advice ?? taskWords.seeRuns)] : [];
    case 'stalled':
      return [warning(key, message, reason?.advice ?? taskWords.lookOrCancel)];
    case 'needs-you':
      return [warning(key, message, taskWords.answerIt)];
    default:
      return [];
  }
}

function calendarFindings({ settings }: DoctorParts, tasks: TaskSummary[]): Finding[] {
  const all = tasks.filter((task) => task.status === 'active').flatMap((task) => task.warnings);
  const distinct = [...new Map(all.map((each) => [each.en, each])).values()];
  if (distinct.length > 0) return distinct.map((each, index) => warning(`calendar:${index}`, each));
  const lastYear = Math.max(...holidaysOf(settings.current.calendar).years);
  return [ok('calendar', taskWords.holidaysKnown(lastYear))];
}
