import { text } from '../text';

const about = text(
  'A small plugin in DSH. It lets Belfry find DSH and log in, and holds each run to its own tools, model and limits.',
  'DSH 中的一个小插件：让 Belfry 能找到并登录 DSH，并让每次运行只使用自己的工具和模型、不超出限额。',
);

export const bridgeWords = {
  about,
  installed: text("Belfry's bridge was added to DSH", '已把 Belfry 的桥接插件添加到 DSH'),
  announcement: text(
    `${about.en} To take it out, run "belfry bridge remove" or see Settings.`,
    `${about.zh}如需移除，请运行“belfry bridge remove”或前往设置。`,
  ),
  failed: text("Belfry's bridge could not be installed", '无法安装 Belfry 的桥接插件'),
};
