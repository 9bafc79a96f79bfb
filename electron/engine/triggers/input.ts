import { LIMITS } from '../../../shared/limits';
import type { RunSummary } from '../../../shared/run';
import { text, type Text } from '../../../shared/text';
import { carriedText } from '../features/carried-text';
import type { RunExtension } from '../runs/extension';
import { currentLanguage } from '../store/language';
import type { Stores } from '../store/stores';

const introduction = ({ occurrences }: RunSummary): Text =>
  occurrences > 1
    ? text(
        `This run stands for ${occurrences} events. Here is their input, oldest first, with a line of dashes between them.`,
        `本次运行合并了 ${occurrences} 个事件。以下是它们的输入，从早到晚排列，以一行短横线分隔。`,
      )
    : text('This run was started with the following input.', '本次运行带有以下输入。');

/** Hands a run's input to the agent whole, marked as data. */
export const runInput = (stores: Pick<Stores, 'ledger' | 'settings'>): RunExtension => ({
  appliesTo: () => true,
  brief({ run }) {
    const { input } = stores.ledger.runs.text(run.id);
    if (input === null) return Promise.resolve({});
    const language = currentLanguage(stores);
    const section = carriedText(introduction(run), input, language, LIMITS.inputLength);
    return Promise.resolve({ sections: [section] });
  },
});
