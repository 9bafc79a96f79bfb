import { bridgeWords } from '../../shared/messages/bridge';
import { text, type Text } from '../../shared/text';

export const connectionWords = {
  startedByBelfry: text('started by Belfry', '由 Belfry 启动'),
  loginExpires: (date: string): Text => text(`login runs out ${date}`, `登录有效期至 ${date}`),
  address: text('Address', '地址'),
  addressHint: text(
    'Paste the line that “dsh web” printed, token and all.',
    '把“dsh web”输出的那一行原样粘贴到这里，连同 token。',
  ),
  connect: text('Connect', '连接'),
  saved: text('Saved address', '已保存的地址'),
  forget: text('Forget', '清除'),
  lookAgain: text('Look for DSH', '查找 DSH'),
  notFound: text(
    'None was found. Open DSH and try again, or paste the line that “dsh web” printed.',
    '没有找到。请打开 DSH 后重试，或粘贴“dsh web”输出的那一行。',
  ),
  start: text('Start DSH', '启动 DSH'),
  open: text('Open DSH', '打开 DSH'),
};

export const hostWords = {
  starting: text('Starting DSH', '启动 DSH'),
  startHost: text('Start DSH when a task needs it', '任务需要时启动 DSH'),
  startHostHint: text(
    'Never while another DSH is running. Belfry stops only a DSH that it started.',
    '已有 DSH 在运行时不会再启动；Belfry 只会停止由它自己启动的 DSH。',
  ),
  startHosts: { ask: text('Ask', '询问'), yes: text('Yes', '是'), no: text('No', '否') },
  command: text('Command', '命令'),
  commandHint: text(
    "Left empty, it is the dsh on your shell's PATH.",
    '留空则使用登录 shell 的 PATH 中的 dsh。',
  ),
  inside: text('Inside DSH', 'DSH 集成'),
  bridge: text('Bridge plugin', '桥接插件'),
  bridgeHint: bridgeWords.about,
  tools: text("Belfry's tools", 'Belfry 工具'),
  toolsHint: text(
    'Say “run this every day at nine” in any conversation. Anything beyond a read-only task waits for your consent.',
    '在任何对话里说一句“每天九点运行这个”即可。超出只读任务的操作，都要先经你同意。',
  ),
  install: text('Install', '安装'),
  installed: text('Installed', '已安装'),
  remove: text('Remove', '移除'),
  installOne: (what: Text): Text => text(`Install: ${what.en}`, `安装${what.zh}`),
  removeOne: (what: Text): Text => text(`Remove: ${what.en}`, `移除${what.zh}`),
};

export const doctorWords = {
  heading: text('Troubleshooting', '排查问题'),
  doctor: text('Doctor', '诊断'),
  doctorHint: text(
    'Looks for what is wrong, and says how to mend it.',
    '找出问题，并给出解决办法。',
  ),
  doctorStart: text('Run the doctor', '开始诊断'),
  selfTest: text('Self-test', '自检'),
  selfTestHint: text(
    'Runs a harmless task through DSH, for a few tokens. The report is safe to paste into a bug.',
    '通过 DSH 运行一个无害的任务，只消耗少量 token。报告可以放心贴到问题反馈里。',
  ),
  selfTestStart: text('Run the self-test', '开始自检'),
  copyReport: text('Copy the report', '复制报告'),
  levels: {
    ok: text('Fine', '正常'),
    warning: text('Warning', '警告'),
    error: text('Problem', '问题'),
  },
};
