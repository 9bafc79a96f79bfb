import type { ReactNode } from 'react';
import type { Difference } from '../../shared/commands/files';

/** As a diff of a task file would show them. */
export function Differences({ items }: { items: Difference[] }): ReactNode {
  if (items.length === 0) return null;
  return (
    <div className="import-differences">
      {items.map(({ key, from, to }) => (
        <div key={key}>
          {from !== null && <del>{`${key}: ${from}`}</del>}
          {to !== null && <ins>{`${key}: ${to}`}</ins>}
        </div>
      ))}
    </div>
  );
}
