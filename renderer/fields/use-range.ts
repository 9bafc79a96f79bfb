import { SECOND } from '../../shared/time';
import { useFormat } from '../state/use-format';
import { useText } from '../state/use-text';
import { fieldWords as words } from './messages';

interface Bounded {
  minValue: number | null;
  maxValue: number | null;
}

/** Words a number's range from its schema. The engine's refusal would give it in bare seconds. */
export function useRange(): Record<'count' | 'duration', (schema: Bounded) => string> {
  const t = useText();
  const format = useFormat();
  const worded =
    (show: (value: number) => string, from: typeof words.atLeast, between: typeof words.between) =>
    ({ minValue, maxValue }: Bounded): string =>
      maxValue === null || maxValue === Number.MAX_SAFE_INTEGER
        ? t(from(show(minValue ?? 0)))
        : t(between(show(minValue ?? 0), show(maxValue)));
  return {
    count: worded(format.number, words.countFrom, words.countBetween),
    duration: worded((seconds) => format.duration(seconds * SECOND), words.atLeast, words.between),
  };
}
