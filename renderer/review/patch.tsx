import { useVirtualizer } from '@tanstack/react-virtual';
import { useMemo, useRef, type ReactNode } from 'react';
import { readPatch } from './patch-lines';

const LINE_HEIGHT = 19;

/** A unified diff of any length. */
export function Patch({ label, patch }: { label: string; patch: string }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const lines = useMemo(() => readPatch(patch), [patch]);
  // eslint-disable-next-line react-hooks/incompatible-library -- the React Compiler is not used
  const virtualizer = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => LINE_HEIGHT,
    overscan: 40,
    useFlushSync: false,
  });
  const shown = virtualizer.getVirtualItems();
  return (
    <div
      ref={scroller}
      className="patch mono selectable"
      role="group"
      aria-label={label}
      tabIndex={0}
    >
      <div style={{ height: virtualizer.getTotalSize(), paddingTop: shown[0]?.start }}>
        {shown.map(({ index }) => (
          // Measured, since a phone wraps long lines.
          <div
            key={index}
            ref={virtualizer.measureElement}
            data-index={index}
            data-kind={lines[index]?.kind}
          >
            {lines[index]?.text}
          </div>
        ))}
      </div>
    </div>
  );
}
