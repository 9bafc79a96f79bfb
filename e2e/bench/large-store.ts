/** Fills a data folder through the engine's own stores, as months of running would. */
import { newTask } from '../../electron/engine/tasks/revisions';
import { startEngine } from '../../electron/engine/engine';
import { ended } from '../../electron/engine/runs/open-runs';
import { idFrom } from '../../electron/engine/runs/ids';
import { BLANK_RUN } from '../../electron/engine/store/run-rows';
import { costOf } from '../../shared/money/cost';
import { DEFAULT_SETTINGS } from '../../shared/settings';
import { DEFAULT_OPTIONS } from '../../shared/task';
import { DAY, HOUR, toIso } from '../../shared/time';
import { seededRandom } from '../rig/seeded';

const WORDS =
  'build release branch review failing tests links report commits stale 依赖 提交 报告 测试 发布'.split(
    ' ',
  );
const USE = {
  provider: 'deepseek-official',
  model: 'deepseek-flash',
  tokens: { input: 900, output: 200, cached: 4000 },
  offPeakTokens: BLANK_RUN.tokens,
};
const SPAN_MS = 80 * DAY;

export async function fillStore(home: string, size: { tasks: number; records: number }) {
  const random = seededRandom(1);
  const pick = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)]!;
  const sentence = (length: number) => Array.from({ length }, () => pick(WORDS)).join(' ');
  const answers = Array.from({ length: 500 }, () => sentence(25));
  const engine = await startEngine({
    home,
    env: { BELFRY_DSH_URL: 'http://127.0.0.1:0', DSH_HOME: home },
  });
  const { ledger } = engine;
  const now = Date.now();

  const tasks = Array.from({ length: size.tasks }, (_, index) => {
    // None falls due while it is being measured.
    const time = toIso(now + 3 * HOUR + random() * 18 * HOUR).slice(11, 16);
    const content = { name: `${sentence(2)} ${index}`, prompt: sentence(30), ...DEFAULT_OPTIONS };
    return newTask(
      {
        ...content,
        rule: { kind: 'daily', time, zone: 'UTC' },
        target: { kind: 'new', workspace: home },
        ...(index % 10 === 0 && { timing: { mode: 'off-peak' } }),
        ...(index % 100 === 1 && { timing: { mode: 'finish-by', time: '08:00' } }),
      },
      {},
      now,
    );
  });
  engine.tasks.put(tasks);
  ledger.transaction(() => {
    for (let left = tasks.length; left > 0; left -= 100) engine.scheduler.tick(Date.now());
  });
  ledger.transaction(() => tasks.forEach((task) => ledger.snapshots.put(task)));

  const addRecord = (index: number) => {
    const task = tasks[index % tasks.length]!;
    const due = Math.round(now - SPAN_MS + (index / size.records) * SPAN_MS);
    const [id, dueAt] = [idFrom(index), toIso(due)];
    const answer = `${answers[index % answers.length]} item${index}`;
    const claimed = {
      ...BLANK_RUN,
      id,
      taskId: task.id,
      taskName: task.name,
      taskRevision: 1,
      trigger: 'schedule',
      state: 'waiting',
      dueAt,
      claimedAt: dueAt,
    } as const;
    const facts = {
      finishedAt: toIso(due + 40_000),
      answer,
      unread: index % 100 === 0,
      sentAt: dueAt,
      deliveredAt: dueAt,
      startedAt: dueAt,
      conversationId: `belfry-${id}`,
      tokens: USE.tokens,
      cost: costOf([USE], DEFAULT_SETTINGS.prices),
    };
    const run = ended(
      claimed,
      index % 37 === 0
        ? { ...facts, state: 'failed', reason: 'rate-limit' }
        : { ...facts, state: 'done' },
    );
    ledger.runs.insert(run, due);
    ledger.runs.setText(id, 'answer', answer);
    ledger.runs.index(run, answer);
    ledger.usage.add(run, due);
  };
  for (let from = 0; from < size.records; from += 50_000) {
    ledger.transaction(() => {
      for (let index = from; index < Math.min(size.records, from + 50_000); index++)
        addRecord(index);
    });
  }
  await engine.call('settings.update', { firstRunDone: true });
  await engine.stop();
  return tasks;
}
