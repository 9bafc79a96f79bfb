import { QueryObserver } from '@tanstack/react-query';
import { expect, onTestFinished, test, vi } from 'vitest';
import { mirror } from './changes';
import { queries } from './queries';

const overview = { settings: { revision: 1 }, host: { state: 'connected' } };
const push = (change) => mirror({ overview, tasks: false, runs: [], ...change });

/** A query on screen, whose reads end when the test answers them. */
function watched(...queryKey) {
  const reads = [];
  const queryFn = () => new Promise((answer) => reads.push(answer));
  const observer = new QueryObserver(queries, { queryKey, queryFn });
  onTestFinished(observer.subscribe(() => undefined));
  const answer = async (index, value) => {
    await vi.waitFor(() => reads[index](value));
    await vi.waitFor(() => expect(observer.getCurrentResult().data).toBe(value));
  };
  return { reads, answer };
}

test('pushes during a read cost one more read, and the first is still shown', async () => {
  const { reads, answer } = watched('tasks.browse', {});
  for (let count = 0; count < 5; count++) push({ tasks: true });
  await answer(0, 'old');
  await answer(1, 'new');
  expect(reads).toHaveLength(2);
});

test('a push has only what it bears on read again', async () => {
  const [mine, other] = [watched('runs.get', { id: 'a' }), watched('runs.get', { id: 'b' })];
  await mine.answer(0, 'running');
  await other.answer(0, 'running');
  push({ runs: [{ id: 'a' }] });
  await mine.answer(1, 'done');
  expect(other.reads).toHaveLength(1);
});
