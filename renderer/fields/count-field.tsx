import type { ReactNode } from 'react';
import { NumberField, type NumberProps } from './number-field';

/** A small whole number. */
export function CountField(props: NumberProps): ReactNode {
  return <NumberField whole className="narrow" {...props} />;
}

/** A number of tokens, which needs more room. */
export function TokenField(props: NumberProps): ReactNode {
  return <NumberField whole className="medium" {...props} />;
}
