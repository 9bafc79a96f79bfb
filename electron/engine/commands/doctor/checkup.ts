import { accessSync, constants, statfsSync, statSync } from 'node:fs';
import { holidaysOf } from '../../../../shared/calendar/holidays';
import type { Finding } from '../../../../shared/commands/host';
import { LIMITS } from '../../../../shared/limits';
import { healthLabels, reasonMessages } from '../../../../shared/messages/runs';
import { storageMessages } from '../../../../shared/messages/storage';
import type { Notice } from '../../../../shared/notice';
import { isPaused } from '../../../../shared/task';
import type { TaskSummary } from '../../../../shared/task/view';
import { usersDshHome } from '../../dsh/home';
import type { Text } from '../../../../shared/text';
import type { Services } from '../../services';
import type { RunTable } from '../../store/run-table';
import { error, ok, report, warning, type Report } from './findings';
import { hostFindings, integrationFindings } from './host-findings';
import { storeWords, taskWords, withDetail } from './messages';
import { sharedFolderFindings } from './shared-folder';

const MEGABYTE = 1024 * 1024;
const LOW_SPACE_MB = 200;
/** Other findings say the same as these, and as things stand now. */
const NOTICES_LEFT_OUT: Notice['kind'][] = ['login', 'task-blocked', 'task-paused', 'agent-task'];

/** What is wrong and how to mend it. It changes nothing in DSH and starts no host. */
export async function checkUp(services: Services): Promise<Report> {
  const now = Date.now();
  const tasks = await allTasks(services);
  return report([
    ...(await hostFindings(services, now)),
    ...(await sharedFolderFindings(usersDshHome(services))),
    storeFinding(services.home),
    ...pauseFindings(services, now),
    ...taskFindings(tasks, services.ledger.runs),
    ...calendarFindings(services, tasks),
    ...(await integrationFindings(services)),
    ...services.notices
      .all()
      .filter(({ kind }) => !NOTICES_LEFT_OUT.includes(kind))
      .map(({ id, title, body }) => warning(`notice:${id}`, title, body)),
  ]);
}

async function allTasks({ call }: Services): Promise<TaskSummary[]> {
  const tasks: TaskSummary[] = [];
  for (;;) {
    const { items } = await call('tasks.browse', { offset: tasks.length, limit: LIMITS.pageSize });
    tasks.push(...items);
    if (items.length < LIMITS.pageSize) return tasks;
  }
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

function pauseFindings({ settings }: Services, now: number): Finding[] {
  const paused = isPaused(settings.current.pausedUntil, now);
  return paused ? [warning('pause', taskWords.allPaused, taskWords.resumeAll)] : [];
}

function taskFindings(tasks: TaskSummary[], runs: RunTable): Finding[] {
  const troubles = tasks.flatMap((task) => troubleOf(task, runs));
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

function calendarFindings({ settings }: Services, tasks: TaskSummary[]): Finding[] {
  const all = tasks.filter((task) => task.status === 'active').flatMap((task) => task.warnings);
  const distinct = [...new Map(all.map((each) => [each.en, each])).values()];
  if (distinct.length > 0) return distinct.map((each, index) => warning(`calendar:${index}`, each));
  const lastYear = Math.max(...holidaysOf(settings.current.calendar).years);
  return [ok('calendar', taskWords.holidaysKnown(lastYear))];
}
