import { oneLine } from './terminal';

export type Cell = string | number | null;
type Measure = (content: string) => number;

const CELL_LIMIT = 48;
/** Chinese characters and punctuation, which take two columns each. */
const WIDE = /[\u3001-\u3011\u4e00-\u9fff\uff01-\uff60]/g;

const narrowed = (cell: string): string => cell.replace(WIDE, '  ');

/** Rows under a heading, whose titles are separated by commas. */
export function table(heading: string, rows: Cell[][]): Promise<string> {
  return align([heading.split(','), ...rows].map((row) => row.map(wordsOf)));
}

/** A label and its value on each line. Absent values are left out. */
export function details(rows: [string, Cell][]): Promise<string> {
  return align(rows.filter(([, value]) => value !== null).map((row) => row.map(wordsOf)));
}

const wordsOf = (cell: Cell): string => oneLine(String(cell ?? '-'));

/** For a long text in a table. Ids and paths stay whole, so that they can be copied. */
export function shorten(content: string): string {
  const characters = [...content];
  return characters.length > CELL_LIMIT
    ? `${characters.slice(0, CELL_LIMIT - 3).join('')}...`
    : content;
}

async function align(rows: string[][]): Promise<string> {
  const padded = rows.flatMap((row) => row.slice(0, -1));
  const measure = await measureFor(padded);
  const widths: number[] = [];
  for (const row of rows) {
    row.slice(0, -1).forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 0, measure(cell));
    });
  }
  const pad = (cell: string, column: number): string => {
    const width = widths[column];
    return width === undefined ? cell : cell + ' '.repeat(width - measure(cell));
  };
  return rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

/** Unicode's width tables cost as much as the rest of a call, and English and Chinese need none. */
async function measureFor(cells: string[]): Promise<Measure> {
  const plain = cells.every((cell) => /^[ -~]*$/.test(narrowed(cell)));
  return plain ? (cell) => narrowed(cell).length : (await import('string-width')).default;
}
