// Thousands of tasks take seconds, during which runs must start on time and other calls be answered.
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import PQueue from 'p-queue';

const SLICE_MS = 10;
/** Each batch is one write of all tasks, so a smaller one makes the whole slower. */
const BATCH = 250;

/** Two imports or applies at once would both find a task missing. */
export const bulkTurns = new PQueue({ concurrency: 1 });

/** Like `map`, one item after another, with room for other work in between. */
export async function mapInSlices<Item, Value>(
  items: Iterable<Item>,
  work: (item: Item) => Value | Promise<Value>,
): Promise<Value[]> {
  const values: Value[] = [];
  let since = performance.now();
  for (const item of items) {
    values.push(await work(item));
    if (performance.now() - since < SLICE_MS) continue;
    await yieldToOthers();
    since = performance.now();
  }
  return values;
}

/** Other commands can change a task before its batch comes. */
export async function inBatches<Item>(
  items: Item[],
  store: (batch: Item[]) => void | Promise<void>,
): Promise<void> {
  for (let start = 0; start < items.length; start += BATCH) {
    await yieldToOthers();
    await store(items.slice(start, start + BATCH));
  }
  await yieldToOthers();
}
