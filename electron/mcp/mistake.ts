import { invalid, type Refusal } from '../../shared/refusal';
import { verbatim } from '../../shared/text';

/** Only a model reads it, so it needs no translation. */
export const mistake = (argument: string, message: string): Refusal =>
  invalid(argument, verbatim(message));
