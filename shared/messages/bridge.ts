import { text } from '../text';

const about = text(
  "A small plugin in DSH's patch list. It tells Belfry where DSH is and how to log in, and sets a task's model without touching your default.",
  '加在 DSH 补丁列表里的一个小插件：把 DSH 的地址和登录信息告诉 Belfry，并为任务单独设置模型，不改动你的默认模型。',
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
