import type { OutputOf } from '../commands';
import { formatMoney } from '../money/format';
import { text, type Text } from '../text';

export const moneyWords = {
  saved: (money: string): Text => text(`off-peak saved ${money}`, `闲时节省 ${money}`),
  deletedTasks: text('Deleted tasks', '已删除的任务'),
  otherTasks: text('Other tasks', '其他任务'),
  unknownModel: text('Model not recorded', '未记录模型'),
  noPriceFor: (model: string): Text =>
    text(`${model || 'A model'} has no price`, `${model || '有一个模型'} 没有价格`),
  taskCostLimit: (name: string): Text =>
    text(`“${name}” reached its cost limit`, `“${name}”已达到费用上限`),
};

/** What the total cost of a report leaves out. */
export function costNotes({ total, currency, otherCurrencies }: OutputOf<'runs.usage'>): Text[] {
  const tokens = total.unpricedTokens.toLocaleString('en');
  const others = otherCurrencies.map((it) => formatMoney(it.cost, it.currency)).join(', ');
  const unpriced = text(
    `The cost leaves out ${tokens} tokens, which had no price in ${currency} when they were used.`,
    `费用未包含 ${tokens} 个 token：使用时没有以 ${currency} 计的价格。`,
  );
  const elsewhere = text(
    `Spent in other currencies: ${others}.`,
    `以其他货币计的费用：${others}。`,
  );
  return [...(total.unpricedTokens > 0 ? [unpriced] : []), ...(others ? [elsewhere] : [])];
}
