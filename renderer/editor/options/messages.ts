import { text, type Text } from '../../../shared/text';

export const optionWords = {
  heading: text('Options', '更多选项'),
  changed: (labels: string[]): Text =>
    text(`Set: ${labels.join(', ')}`, `已设置：${labels.join('、')}`),

  cannotReadOnly: text('Cannot be kept read-only', '无法保证只读'),
  defaultModel: text("DSH's default at the time", '运行时 DSH 的默认模型'),
  modelPlaceholder: text(
    "provider/model, or empty for DSH's default",
    '提供方/模型，留空则用默认模型',
  ),
  modelHint: text(
    "Pinning one leaves DSH's own default as it is.",
    '指定模型不会改变 DSH 自己的默认模型。',
  ),
  modelForm: text('Write it as provider/model.', '请写成“提供方/模型”的形式。'),
  effort: text('Effort', '推理强度'),
  defaultEffort: text("The model's default", '模型默认'),

  titleExample: (title: string): Text => text(`For example: ${title}`, `示例：${title}`),
  removedChannel: text('A removed channel', '已移除的渠道'),
  addChannel: text('Add a channel', '添加渠道'),
};
