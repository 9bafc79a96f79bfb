import { create } from 'zustand';

/** What was typed and not sent, by subject. It lasts as long as the page, and is never stored. */
const useAllUnsent = create<Record<string, unknown>>(() => ({}));

/** Like `useState`, but a look at another row loses nothing. Set `undefined` once it is sent. */
export function useUnsent<Value>(
  subject: string,
  blank: Value,
): [Value, (value: Value | undefined) => void] {
  const value = useAllUnsent((all) => all[subject]) as Value | undefined;
  return [value ?? blank, (typed) => useAllUnsent.setState({ [subject]: typed })];
}
