const RULED_LINE =
  /^[ \t|:]*(?:[-=*_][ \t|:]*){3,}$\n?|^[ \t]*\|[ \t|:-]*$\n?|^[ \t]*(?:```|~~~).*\n?/gm;
const TABLE_ROW = /^[ \t]*\|(.*)$(?=(\n[ \t]*\|)?)/gm;
/** A list item with no mark at its end, which on one line would run into what follows. */
const OPEN_ITEM = /^[ \t]*[-*+] .*[\p{L}\p{N}%]$(?=\n[ \t]*[-*+] )/gmu;
const LINE_MARK = /^[ \t]*(?:(?:#{1,6}|[-*+>]) +)+/gm;
const LINK = /!?\[([^\]]*)\]\([^)]*\)?/g;

const cellsOf = (row: string): string =>
  row
    .split('|')
    .flatMap((cell) => cell.trim() || [])
    .join(', ');

/** The start of an answer, which may stop anywhere, for a place that would show Markdown's marks. */
export const plainWords = (markdown: string): string =>
  markdown
    .replaceAll('\r\n', '\n')
    .replace(RULED_LINE, '')
    .replace(TABLE_ROW, (_line, row: string, next?: string) => cellsOf(row) + (next ? ';' : ''))
    .replace(OPEN_ITEM, '$&;')
    .replace(LINE_MARK, '')
    .replace(LINK, '$1')
    .replace(/\*\*|~~|`/g, '');
