// npm run bench -- [suite…]
import { availableParallelism, cpus } from 'node:os';
import type { Row } from './measure';

const suites: Record<string, () => Promise<Row[]>> = {
  calendar: async () => (await import('./calendar')).benchCalendar(),
  delivery: async () => (await import('./delivery')).benchDelivery(),
  'delivery-0.1': async () => (await import('./delivery')).benchDeliveryOnOlderHost(),
  lengths: async () => (await import('./lengths')).benchLengths(),
  events: async () => (await import('./events')).benchEvents(),
  requests: async () => (await import('./requests')).benchRequests(),
  steps: async () => (await import('./steps')).benchSteps(),
  desktop: async () => (await import('./desktop')).benchDesktop(),
  scale: async () => (await import('./scale')).benchScale(),
  transfer: async () => (await import('./transfer')).benchTransfer(),
  worktree: async () => (await import('./worktree')).benchWorktree(),
  endurance: async () => (await import('./endurance')).benchEndurance(),
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(suites);
const unknown = chosen.find((name) => !suites[name]);
if (unknown)
  throw new Error(
    `There is no suite "${unknown}". Choose from: ${Object.keys(suites).join(', ')}.`,
  );

// Where it is set, every start of Node reads certificates, which would flatter the command line.
delete process.env.NODE_EXTRA_CA_CERTS;

const figure = (value: number) => value.toLocaleString('en', { maximumSignificantDigits: 3 });
console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, ${process.platform}`);
for (const name of chosen) {
  console.log(
    `\n## ${name}\n\n| What | Belfry | Baseline | Ratio | Target |\n|---|--:|--:|--:|--:|`,
  );
  for (const { what, value, baseline, unit, target = '' } of await suites[name]!()) {
    const amount = (number?: number) =>
      number === undefined ? '' : `${figure(number)} ${unit}`.trim();
    console.log(
      `| ${what} | ${amount(value)} | ${amount(baseline)} | ${baseline ? `${(value / baseline).toFixed(2)}×` : ''} | ${target} |`,
    );
  }
}
