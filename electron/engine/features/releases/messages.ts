import { text, type Text } from '../../../../shared/text';

export const releaseWords = {
  newer: (version: string, running: string): { title: Text; body: Text } => ({
    title: text(`Belfry ${version} is available`, `Belfry ${version} 已发布`),
    body: text(
      `You have ${running}. Install the new one over it; your tasks and records stay.`,
      `当前版本是 ${running}。直接覆盖安装即可，任务和记录都会保留。`,
    ),
  }),
  noFeed: {
    title: text('Belfry cannot look for releases', 'Belfry 无法检查新版本'),
    body: text(
      'This copy was built from source, and does not know where releases are published. Set BELFRY_RELEASES_URL, or use a published installer.',
      '这份 Belfry 由源码构建，不知道新版本发布在哪里。请设置 BELFRY_RELEASES_URL，或改用正式发布的安装包。',
    ),
  },
};
