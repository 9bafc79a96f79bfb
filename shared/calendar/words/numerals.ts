const DIGITS = '零一二三四五六七八九';
const PLACES: Record<string, number> = { 十: 10, 百: 100, 千: 1000 };

/** 二十五 is 25, and 二零二七 is 2027. One that is neither, such as 三十五十, stays as it is. */
function chineseNumber(numeral: string): string {
  const plain = numeral.replace(/[^十百千]/g, (digit) => String(DIGITS.indexOf(digit)));
  // 两三 is "two or three".
  if (/^\d+$/.test(plain)) return /^[1-9]{2}$/.test(plain) ? numeral : plain;
  // 一百五 is 150, where 一百零五 is 105.
  const spelled = plain.replace(/百[1-9]$/, '$&十').replace(/千[1-9]$/, '$&百');
  if (!/^(\d千)?(\d百)?0?(\d?十)?\d?$/.test(spelled)) return numeral;
  const terms = [...spelled.matchAll(/(\d)?([十百千])|\d/g)].map(([digit, times = 1, place]) =>
    place ? Number(times) * (PLACES[place] ?? 0) : Number(digit),
  );
  return String(terms.reduce((sum, term) => sum + term));
}

export const withChineseDigits = (words: string): string =>
  words.replace(/[零〇一二两三四五六七八九十百千]+/g, (numeral) =>
    chineseNumber(numeral.replaceAll('〇', '零').replaceAll('两', '二')),
  );

const SMALL = (
  'one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen ' +
  'sixteen seventeen eighteen nineteen'
).split(' ');
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

export const withEnglishDigits = (words: string): string =>
  words
    .replace(
      new RegExp(String.raw`\b(${TENS.join('|')})(?:[ -](${SMALL.slice(0, 9).join('|')}))?\b`, 'g'),
      (_all, tens: string, ones: string) =>
        String((TENS.indexOf(tens) + 2) * 10 + SMALL.indexOf(ones) + 1),
    )
    .replace(/[a-z]+/g, (word) => String(SMALL.indexOf(word) + 1 || word));
