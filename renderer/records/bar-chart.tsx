import { useState, type ReactNode } from 'react';
import type { Tone } from '../ui/badge';

interface BarChartProps<Row> {
  title: string;
  rows: Row[];
  labelOf: (row: Row) => string;
  /** Stacked from the bottom up. */
  series: { name: string; tone: Tone; valueOf: (row: Row) => number }[];
  /** What the figures show while no bar is pointed at. */
  total: Row;
  format: (value: number) => string;
  /** In place of the bar's height. */
  figureOf?: (row: Row) => string;
  noteOf?: (row: Row) => ReactNode;
}

export function BarChart<Row>(props: BarChartProps<Row>): ReactNode {
  const { title, rows, labelOf, series, total, format, noteOf } = props;
  const [pointed, setPointed] = useState<Row>();
  const heightOf = (row: Row): number => series.reduce((sum, { valueOf }) => sum + valueOf(row), 0);
  const { figureOf = (row) => format(heightOf(row)) } = props;
  const tallest = Math.max(...rows.map(heightOf));
  const spoken = rows
    .filter((row) => heightOf(row) > 0)
    .map((row) => `${labelOf(row)}: ${figureOf(row)}`);
  const [first, last] = [rows[0], rows.at(-1)];
  return (
    <figure className="chart">
      <figcaption>
        <span className="small faint">
          {title}
          {pointed && ` · ${labelOf(pointed)}`}
        </span>
        <strong>{figureOf(pointed ?? total)}</strong>
      </figcaption>
      <div
        className="chart-bars"
        role="img"
        aria-label={`${title}. ${spoken.join('; ')}`}
        onPointerLeave={() => setPointed(undefined)}
      >
        {rows.map((row, index) => (
          <div key={index} onPointerEnter={() => setPointed(row)}>
            {series
              .filter(({ valueOf }) => valueOf(row) > 0)
              .map(({ name, tone, valueOf }) => (
                <span
                  key={name}
                  data-tone={tone}
                  style={{ height: `${(100 * valueOf(row)) / tallest}%` }}
                />
              ))}
          </div>
        ))}
      </div>
      <div className="chart-axis">
        <span>{first && labelOf(first)}</span>
        <span>{last && labelOf(last)}</span>
      </div>
      {noteOf && <p className="legend">{noteOf(pointed ?? total)}</p>}
      {series.some(({ name }) => name !== title) && (
        <ul className="legend">
          {series.map(({ name, tone, valueOf }) => (
            <li key={name}>
              <span className="swatch" data-tone={tone} />
              {name} {format(valueOf(pointed ?? total))}
            </li>
          ))}
        </ul>
      )}
    </figure>
  );
}
