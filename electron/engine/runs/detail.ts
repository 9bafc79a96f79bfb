import { Refusal } from '../../../shared/refusal';
import type { RunSummary } from '../../../shared/run';
import { text, type Text } from '../../../shared/text';

/** What a record says beside its reason: another program's words, or Belfry's in each language. */
export type Detail = string | Text;

export const detailed = (detail: Detail | null): Pick<RunSummary, 'detail' | 'detailText'> =>
  detail === null || typeof detail === 'string'
    ? { detail, detailText: null }
    : { detail: detail.en, detailText: detail };

/** What went wrong with a command, and below that what it printed. */
export const withOutput = ({ en, zh }: Text, printed: string): Text =>
  text(`${en}\n${printed}`.trim(), `${zh}\n${printed}`.trim());

export const detailOfError = (error: unknown): Detail =>
  error instanceof Refusal ? error.problem.message : (error as Error).message;
