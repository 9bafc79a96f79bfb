import { text, type Text } from '../../shared/text';

export const priceWords = {
  intro: (day: string): Text =>
    text(
      `For a million tokens in peak hours. DeepSeek's own prices are built in, in CNY and USD, as of ${day}. A change leaves the cost of ended runs as it is.`,
      `高峰时段每百万 token 的价格。已内置 DeepSeek 官方的人民币和美元价格（截至 ${day}）。修改不会影响已结束运行的费用。`,
    ),
  currency: text('Currency', '货币'),
  currencyHint: text('A code or a sign, such as CNY or $.', '代码或符号，例如 CNY 或 $。'),
  notConverted: text(
    'Nothing is converted: your own prices and limits keep their numbers, and what was spent before no longer counts towards the limits.',
    '不会换算：你自己的价格和上限数值不变，此前的费用不再计入上限。',
  ),
  model: text('Model', '模型'),
  modelHint: text(
    'model, provider/model, or * for all others',
    '模型、提供方/模型，或 * 表示其余模型',
  ),
  input: text('Input', '输入'),
  cached: text('Cache hit', '缓存命中'),
  output: text('Output', '输出'),
  offPeak: text('Off-peak', '闲时价格'),
  percent: text('From 0 to 100.', '应在 0 到 100 之间。'),
  add: text('Add a model', '添加模型'),
  setPrice: text('Set its price', '设置价格'),
  unpriced: text('Used lately, without a price', '最近使用过，但没有价格'),
  remove: text('Remove', '移除'),
  restore: text('Use the built-in price', '恢复内置价格'),
  limits: text('Limits in money', '费用上限'),
  limitsHint: text(
    'A run that reaches one is stopped, and later runs are skipped. While any is set, a model with no price is stopped too.',
    '达到上限的运行会被停止，之后的运行会被跳过。设有任一上限时，没有价格的模型也会被停止。',
  ),
  noLimit: text('No limit', '不限'),
  costPerRun: text('Cost of one run', '每次运行的费用'),
  costPerDay: text('Cost of all tasks in a day', '所有任务每天的费用'),
  costPerMonth: text('Cost of all tasks in a month', '所有任务每月的费用'),
};
