// The built command line, against `belfry serve` with no DSH.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createCli } from '../../e2e/rig/cli';

const cli = createCli();
const words = (line: string) => line.split(' ');

beforeAll(() => cli.serve());
afterAll(() => cli.close());

test('prices are added, edited and given back', async () => {
  await cli.json('config', 'set', 'prices.currency', '¥');
  const before = await cli.json('prices');
  expect(before).toMatchObject({ currency: 'CNY', models: [{ input: 2 }, { input: 9 }] });
  const incomplete = await cli.run(words('prices set acme/large --input 3'));
  expect(incomplete).toMatchObject({ code: 2, stderr: expect.stringContaining('--cached') });

  await cli.json(...words('prices set acme/large --input 3 --cached 0,3 --output 15'));
  expect((await cli.json(...words('prices set deepseek-flash --output 7'))).models).toMatchObject([
    { input: 2, output: 7, offPeakFactor: 0.5, builtInAsOf: null },
    before.models[1],
    { model: 'acme/large', cached: 0.3, offPeakFactor: 1 },
  ]);
  await cli.json(...words('prices remove acme/large'));
  expect(await cli.json(...words('prices remove deepseek-flash'))).toEqual(before);
  expect((await cli.run(words('prices remove deepseek-flash'))).code).toBe(2);
});

test('cost limits are read as people write them', async () => {
  const add = [
    ...words('add --name Dear --prompt Hi'),
    '--when',
    'every 1000h',
    '--workspace',
    import.meta.dirname,
  ];
  const task = await cli.json(...add, '--cost-per-run', '0,5', '--cost-per-month', '$20');
  expect(task).toMatchObject({ costPerRun: 0.5, costPerDay: null, costPerMonth: 20 });
  for (const bad of ['0', 'much'])
    expect((await cli.run([...add, '--cost-per-day', bad])).code).toBe(2);
  expect((await cli.json('edit', task.id, '--no-cost-per-run')).costPerRun).toBeNull();
});
