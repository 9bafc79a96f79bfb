import type { ReactNode } from 'react';
import { moneyWords } from '../../shared/messages/money';
import { chargeText, formatMoney } from '../../shared/money/format';
import { text, type Text } from '../../shared/text';
import { tried } from '../fields/typed';
import { useFormat } from '../state/use-format';
import { useQuery } from '../state/use-query';
import { useSettled } from '../state/use-settled';
import { useText } from '../state/use-text';
import { timingOf } from './draft';
import { useForm } from './form';

const words = {
  heading: text('Estimated cost', '预计费用'),
  month: (money: string, runs: string): Text =>
    text(
      `${money} in the next 30 days, for ${runs} ${runs === '1' ? 'run' : 'runs'}`,
      `未来 30 天运行 ${runs} 次，共 ${money}`,
    ),
  each: (money: string): Text => text(`${money} a run`, `每次运行 ${money}`),
  saved: (money: string): Text =>
    text(`That is ${money} less than at peak prices.`, `比高峰价格少 ${money}。`),
  addPrice: text('Add it in Settings, under Prices.', '请在设置的“价格”中添加。'),
  basis: {
    run: text('Going by the test run.', '根据试运行估算。'),
    task: text("Going by this task's latest runs.", '根据此任务最近的运行估算。'),
    'other-tasks': text(
      'Going by your other tasks. A test run tells more.',
      '根据你的其他任务估算，试运行后更准确。',
    ),
    assumed: text(
      'Assuming a short job. A test run tells more.',
      '按一次简短的工作估算，试运行后更准确。',
    ),
  },
};

export function CostEstimate({ testRunId }: { testRunId?: string }): ReactNode {
  const t = useText();
  const format = useFormat();
  const { draft, taskId } = useForm();
  const rule = useSettled(draft.rule);
  const typed = useSettled(draft.timing);
  const timing = tried(() => timingOf(typed)).value;
  const model = draft.target.kind === 'existing' ? null : draft.model;
  const asked = { rule, timing, model, taskId: taskId ?? undefined, runId: testRunId };
  const isFree = draft.target.kind === 'notification';
  const { data } = useQuery('tasks.estimate', isFree ? null : asked);
  if (isFree || !data?.cost) return null;

  const { runs, cost, basis } = data;
  const money = t(chargeText(cost, cost.currency));
  const unpriced = cost.models.find(({ amount }) => amount === null);
  return (
    <section className="cost-estimate small" aria-label={t(words.heading)}>
      <h2>{t(words.heading)}</h2>
      {cost.amount !== null && (
        <p className="selectable">
          {t(runs === null ? words.each(money) : words.month(money, format.number(runs)))}
        </p>
      )}
      {cost.saved > 0 && (
        <p className="muted">{t(words.saved(formatMoney(cost.saved, cost.currency)))}</p>
      )}
      {unpriced && (
        <p>
          {t(moneyWords.noPriceFor(unpriced.model))} · {t(words.addPrice)}
        </p>
      )}
      <p className="faint">{t(words.basis[basis])}</p>
    </section>
  );
}
