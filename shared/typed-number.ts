const POWERS: Record<string, number> = {
  k: 3,
  千: 3,
  w: 4,
  万: 4,
  m: 6,
  百万: 6,
  千万: 7,
  亿: 8,
  b: 9,
};

const NUMBER = new RegExp(`^[$¥€£]? ?(-?)([\\d.,' _]*?) ?(${Object.keys(POWERS).join('|')})?$`);
const GROUPED = /^[1-9]\d{0,2}([.,' _])\d{3}(?:\1\d{3})*(?=$|(?!\1)[.,]\d*$)/;
/** One mark before three digits: a thousand and a half, or one and a half. */
const TWO_READINGS = /^[1-9]\d{0,2}[.,]\d{3}$/;

/**
 * A number as people type it: `0.5`, `0,5`, `1,000,000`, `1 000`, `500k`, `1.5M`, `50万`, `５`.
 * Anything else is NaN, as is `1,500` unless a `whole` number is expected.
 */
export function numberIn(typed: string, { whole = false } = {}): number {
  const tidied = typed.normalize('NFKC').replaceAll('。', '.').trim().toLowerCase();
  const [, sign, digits = '', scale] = NUMBER.exec(tidied) ?? [];
  const mayBeFraction = TWO_READINGS.test(digits) && (!whole || scale !== undefined);
  const plain = mayBeFraction
    ? digits
    : digits.replace(GROUPED, (groups) => groups.replace(/\D/g, '')).replace(',', '.');
  // An exponent is exact, where 1.1 * 1000 is not.
  return Number(`${sign}${plain}e${POWERS[scale ?? ''] ?? 0}`);
}
