// npm run chaos -- [--occurrences 1020] [--events 1200] [--seed 1]
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { EVENTS_PER_TRIAL, eventTrials, faultsOf } from './events';
import { FAULTS, judge } from './judge';
import { CAST, trials } from './trials';

const { values } = parseArgs({
  options: {
    occurrences: { type: 'string', default: '1020' },
    events: { type: 'string', default: '1200' },
    seed: { type: 'string', default: '1' },
  },
});
const count = Math.ceil(Number(values.occurrences) / CAST.length);
const totals: Record<string, Record<string, number>> = {};
let done = 0;

for await (const trial of trials(count, Number(values.seed))) {
  const { victim, request, afterMs, bridge, history } = trial;
  const { faults, counts } = judge(history);
  const moment = `${afterMs} ms after ${request ? `request ${request}` : 'the due time'}`;
  const found = faults.map(({ fault, id = '' }) => `${fault} ${id}`).join(', ') || 'sound';
  console.log(
    `${++done}/${count}: ${victim} killed ${moment}${bridge ? '' : ', no bridge'}: ${found}`,
  );
  if (faults.length > 0) {
    process.exitCode = 1;
    const file = join(mkdtempSync(join(tmpdir(), 'belfry-chaos-')), 'history.json');
    writeFileSync(file, JSON.stringify(history));
    console.log(`  Its logs, requests and records are in ${file}`);
  }
  const tallies = FAULTS.map(
    (name) => [name, faults.filter(({ fault }) => fault === name).length] as const,
  );
  for (const [name, value] of [...tallies, ...Object.entries(counts)]) {
    const column = (totals[name] ??= {});
    for (const key of [victim, 'all']) column[key] = (column[key] ?? 0) + value;
  }
}
if (count > 0) console.table(totals, ['engine', 'host', 'both', 'all']);

const eventCount = Math.ceil(Number(values.events) / EVENTS_PER_TRIAL);
const tally = { trials: 0, events: 0, faults: 0 };
for await (const trial of eventTrials(eventCount, Number(values.seed))) {
  const faults = faultsOf(trial);
  tally.events += trial.events.length;
  tally.faults += faults.length;
  console.log(
    `${++tally.trials}/${eventCount}: ${trial.victim} killed ${trial.afterMs} ms into the events: ${faults.join(', ') || 'sound'}`,
  );
  if (faults.length > 0) process.exitCode = 1;
}
if (eventCount > 0) console.table(tally);
