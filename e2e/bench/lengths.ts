/** What a long conversation and a long answer add. */
import { startContenders } from './contenders';
import { beside, elapsed, type Row } from './measure';

const TURNS = 300;

export async function benchLengths(): Promise<Row[]> {
  const race = await startContenders();
  const { dsh, engine, model } = race;
  const wholeRun = (prompt: string) => async () => {
    const target = { kind: 'new', workspace: dsh.workspace };
    const draft = { name: 'Bench', prompt, rule: { kind: 'reboot' }, target };
    let run = await engine.call('tasks.test', draft);
    return elapsed(async () => {
      while (!run.finishedAt)
        run = await engine.call('runs.wait', { id: run.id, state: run.state });
    });
  };
  try {
    const ids = await race.conversations(1);
    for (let turn = 1; turn <= TURNS; turn++) await dsh.type(ids[0]!, `Turn ${turn}.`);
    await model.waitForRequest(`Turn ${TURNS}.`, 300_000);
    return [
      await beside(`1 due, in a conversation of ${TURNS} turns, beside the floor`, 7, [
        () => race.belfryIn(ids),
        () => race.floorIn(ids),
      ]),
      await beside(
        'A whole run with a 1 MB answer, beside 100 kB',
        3,
        [wholeRun('[[big:1000000]]'), wholeRun('[[big:100000]]')],
        '10×',
      ),
    ];
  } finally {
    await race.stop();
  }
}
