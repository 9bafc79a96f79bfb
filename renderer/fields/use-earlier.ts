import { useState } from 'react';

/**
 * Looking at another kind and coming back loses nothing. Call the result on leaving `current`:
 * it gives the value as it last was in the wanted kind, if it ever had that kind.
 */
export function useEarlier<Kind, Value>(
  kind: Kind,
  current: Value,
): (wanted: Kind) => Value | undefined {
  const [earlier] = useState(() => new Map<Kind, Value>());
  return (wanted) => earlier.set(kind, current).get(wanted);
}
