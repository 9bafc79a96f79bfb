/** Equal as data: the order of keys does not count, nor does a key that holds `undefined`. */
export function same(left: unknown, right: unknown): boolean {
  if (!isObject(left) || !isObject(right)) return Object.is(left, right);
  return Object.keys({ ...left, ...right }).every((key) => same(left[key], right[key]));
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;
