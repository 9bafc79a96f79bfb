// Reading the token by which an agent says that it has no news.

export const NOTHING_TO_REPORT = 'NOTHING_TO_REPORT';

/** Markdown escapes its underscores. */
const TOKEN = NOTHING_TO_REPORT.replaceAll('_', String.raw`\\{0,2}_`);
/** Models dress a lone word in brackets, quotes, emphasis or a full stop. A question mark is doubt. */
const OPENING = String.raw`[*_\x60~"'“‘「『【《（(\[{<\\]`;
const CLOSING = String.raw`[*_\x60~"'”’」』】》）)\]}>\\/]`;
const DRESSED = `${OPENING}{0,8}${TOKEN}${CLOSING}{0,8}`;
const ALONE = new RegExp(
  String.raw`^(?:[\s>#-]|${OPENING})*${TOKEN}(?:[\s.。!！]|${CLOSING})*$`,
  'i',
);
const AT_THE_END = new RegExp(String.raw`${DRESSED}[.。]?\s*$`, 'i');
const ANYWHERE = new RegExp(TOKEN, 'gi');
const FENCE = /^\s*(`{3,}|~{3,})\s?[a-z]*\s*$/i;

const SINCE = String.raw`(?: today| since (?:yesterday|(?:the |my )?(?:last|previous) (?:run|time|check|report)))?`;
const SINCE_ZH = '(?:[与和跟]上一?次(?:运行|检查)?相比|自上一?次(?:运行|检查)?以来|今天)';

/** Whole clauses that say no more than the token does. Whatever is not here may be news. */
const EMPTY_CLAUSE = new RegExp(
  `^(?:${[
    `(?:(?:so|and) )?(?:there(?: is| are| was| were|'s) |(?:i )?(?:found|see|saw) )?(?:${[
      'nothing(?: new)?(?: (?:has )?changed| is new| to report| worth reporting| of note)?',
      'no (?:changes?|news|updates?|differences?|new [a-z]+)(?: (?:were |was )?(?:found|detected)| to report)?',
    ].join('|')})${SINCE}`,
    `(?:all|everything|it|the [a-z]+) (?:is|are|looks) (?:unchanged|the same|as before)${SINCE}`,
    '(?:all|everything) (?:is |looks )?(?:well|fine|good|clear|quiet)',
    '(?:i (?:have )?)?(?:checked|looked)(?: again| everything| (?:at )?the [a-z]+)?',
    `${SINCE_ZH}?(?:均|都)?(?:没有|暂无|无|未)(?:发现|检测到)?(?:任何)?(?:新的?)?(?:变化|变动|更新|改动|新内容|新消息|(?:需要|值得)报告的(?:内容|情况))`,
    SINCE_ZH,
    '一切(?:正常|如常|照旧)|我?已经?检查(?:完毕|过了?)?',
  ].join('|')})$`,
  'i',
);

/** Whether the answer is the token, or ends with it after saying only that nothing changed. */
export function saysNoNews(answer: string): boolean {
  const lines = answer.split('\n').filter((line) => line.trim() !== '' && !FENCE.test(line));
  const last = lines.pop() ?? '';
  if (!ALONE.test(last)) {
    if (!AT_THE_END.test(last)) return false;
    lines.push(last.replace(AT_THE_END, ''));
  }
  return lines
    .flatMap((line) => line.split(/[.,;:!。，；：！—]/))
    .map((clause) =>
      clause
        .replace(/^[\s>#-]+|[*_]/g, '')
        .replace('’', "'")
        .trim(),
    )
    .every((clause) => clause === '' || EMPTY_CLAUSE.test(clause));
}

/** A line that is only the token goes, with a fence that held only it. Elsewhere it becomes words. */
export function withoutToken(answer: string): string {
  const lines = answer.split('\n');
  const isToken = (index: number): boolean => ALONE.test(lines[index] ?? '');
  const fences = lines.flatMap((line, index) => (FENCE.test(line) ? index : []));
  const openings = new Set(fences.filter((_, nth) => nth % 2 === 0));
  const isFenced = (index: number): boolean =>
    isToken(index) && openings.has(index - 1) && FENCE.test(lines[index + 1] ?? '');
  return lines
    .filter((_, index) => !isToken(index) && !isFenced(index - 1) && !isFenced(index + 1))
    .join('\n')
    .replace(ANYWHERE, 'nothing to report');
}
