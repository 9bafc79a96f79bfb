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

  otherTools: text('General', '常用'),
  toolFamilies: {
    shell: text('Shell', '命令行'),
    editing: text('Editing', '编辑'),
    web: text('Web', '网络'),
    subagents: text('Subagents', '子智能体'),
    goals: text('Goals', '目标'),
    schedule: text("DSH's reminders", 'DSH 的提醒'),
    plugins: text('Plugins', '插件'),
    mcp: text('MCP resources', 'MCP 资源'),
  } as Record<string, Text>,
  toolsHint: text(
    'A run and its subagents get only the tools that are lit. No permission confines reminders, plugins or MCP servers.',
    '运行及其子智能体只能使用点亮的工具。提醒、插件和 MCP 服务器不受权限约束。',
  ),
  toolsUnlisted: text(
    "These are DSH's usual tools. With DSH running and the bridge installed, its real ones are listed, MCP servers included.",
    '这里列出的是 DSH 的常见工具。DSH 运行且已安装桥接插件时，会列出它实际拥有的工具，包括 MCP 服务器。',
  ),

  titleExample: (title: string): Text => text(`For example: ${title}`, `示例：${title}`),
  removedChannel: text('A removed channel', '已移除的渠道'),
  addChannel: text('Add a channel', '添加渠道'),
};
