// Reading the line by which an agent says that the thing watched for has happened. A declaration
// that is missed costs one more run and a false one costs the watch, so doubt counts as no.
import { withoutToken } from '../silence/no-news';

export const IT_HAS_HAPPENED = 'IT_HAS_HAPPENED';

const MARKER = IT_HAS_HAPPENED.replaceAll('_', String.raw`\\{0,2}_`);
/** Emphasis, code and brackets are dress. Quotation marks quote, and a tilde strikes out. */
const DRESSED = String.raw`[*_\x60\[【]{0,4}${MARKER}[*_\x60\]】.。!！]{0,5}`;
/** A line of its own, the last sentence of a line, or alone in a code fence. */
const AT_THE_END = new RegExp(
  String.raw`(?:(?<=^|\n)(?:#+ )?|(?<=[.!][*_]{0,2} |[。！]))${DRESSED}$|(?<=^|\n)\x60{3}[a-z]*\n${MARKER}\n\x60{3}$`,
);
const FENCES = /^\s*(?:`{3,}|~{3,})/gm;
const QUOTED_LINE = /(?:^|\n)>.*\n?$/;
const SENTENCE_END = /(?<=[.!?] |[。！？\n])/;

const NOT = String.raw`(?:\bnot|n['’]t|\bnever|\bcannot)\b`;
const SAYING = '(?:writ(?:e|ing)|say(?:ing)?|declar(?:e|ing)|answer(?:ing)?|end(?:ing)? with)';
/** A sentence that leads up to the marker, speaks of it, or says the opposite. */
const DISOWNS = new RegExp(
  [
    '[:：,，][*_]*$',
    String.raw`(?:${NOT}|\bwould|\bwill|['’]ll|\b(?:told|asked|supposed) (?:me )?to).{0,40}\b${SAYING}\b`,
    String.raw`\bmarker\b|\b(?:following|next) line\b`,
    String.raw`${NOT}.{0,60}\b(?:yet|happened)\b|\bstill (?:not|no|waiting|pending)\b`,
    '尚未|还没|仍未|[没未]有?发生|(?:不|才|将|会).{0,8}(?:写|输出|回答)',
  ].join('|'),
  'i',
);

/** The rest of the answer, if it ends with the declaration. Otherwise null. */
export function beforeDeclaration(answer: string): string | null {
  if (!answer.includes('HAPPENED')) return null;
  const whole = withoutToken(answer.replaceAll('\r\n', '\n')).trim();
  const at = whole.search(AT_THE_END);
  if (at < 0) return null;
  const before = whole.slice(0, at);
  const isInCode = (before.match(FENCES)?.length ?? 0) % 2 === 1;
  const leadIn = before.trimEnd().slice(-400).split(SENTENCE_END).at(-1) ?? '';
  return isInCode || QUOTED_LINE.test(before) || DISOWNS.test(leadIn) ? null : before.trim();
}
