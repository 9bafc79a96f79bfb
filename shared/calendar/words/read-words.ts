import { invalid } from '../../refusal';
import { inEnglish } from './chinese';
import { afterPhrase } from './grammar';
import { wordProblems } from './messages';
import { withEnglishDigits } from './numerals';
import { Said } from './said';

/** Evens out what differs only in manner. */
function normalised(tidied: string): string {
  const words = tidied.toLowerCase().replace(/[.。!]+$/, '');
  return withEnglishDigits(/\p{sc=Han}/u.test(words) ? inEnglish(words) : words)
    .replace(/[’‘]/g, "'")
    .replace(/(?<=[\d ])([ap])\.m\b\.?/g, '$1m')
    .replace(/(?<=[a-z]{3})\.|[()]/g, ' ')
    .replace(/[,;]|(?<=[a-z])\/(?=[a-z])/g, ' , ')
    .replace(/(?<=[a-z]):(?=\d)/g, ' :')
    .replace(/&/g, ' and ')
    .replace(/^@(?=every)/, '')
    .replace(/@/g, ' at ')
    .replace(/\s+/g, ' ')
    .replace(/^rate /, 'every ')
    .replace(/\beach\b/g, 'every')
    .replace(/\b(?:a )?half[ -](?:an )?hour\b/g, '30 minutes')
    .replace(/\b(?:a )?quarter(?: of an |[ -])hour\b/g, '15 minutes')
    .replace(/(?<!(?:once|twice|times) )\ban? (?=(?:minute|hour|day|week|month|year)\b)/g, '1 ')
    .replace(
      /\b(?:(\d+) )?(hour|day)s? and a half/g,
      (_all, count = '1', unit) => `${count}.5 ${unit}`,
    )
    .replace(/ and a half\b/g, '.5')
    .trim();
}

/** What a rule in English or Chinese says. Every word must belong to a phrase. */
export function readWords(tidied: string, typed: string): Said {
  const said = new Said();
  for (let words = `${normalised(tidied)} `; words !== '';) {
    const rest = afterPhrase(words, said);
    if (rest === null)
      throw invalid('rule.text', wordProblems.unknown(words.slice(0, words.indexOf(' ')), typed));
    words = rest;
  }
  if (said.has('hours') && !said.has('beat')) throw invalid('rule.text', wordProblems.noBeat);
  // In "at 8 tomorrow evening", the part of the day comes after its time.
  const { period } = said;
  if (period?.isUsed === false && said.has('clocks', 'hours')) {
    const clocks = said.peek('clocks') ?? [];
    if (clocks.length === 0 || clocks.some((clock) => clock.period)) said.clash();
    for (const clock of clocks) clock.period = period.name;
  } else if (period?.isUsed === false) throw invalid('rule.time', wordProblems.noTime);
  return said;
}
