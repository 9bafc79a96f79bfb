import { MINUTE, toIso } from '../../../shared/time';

/** In the device's zone. */
export function localTime(instant: string | null): string | null {
  if (instant === null) return null;
  const date = new Date(instant);
  return readingWords(date.getTime() - date.getTimezoneOffset() * MINUTE);
}

/** What a clock shows, with seconds only where they say something. */
export const readingWords = (reading: number): string =>
  toIso(reading).slice(0, 19).replace('T', ' ').replace(/:00$/, '');
