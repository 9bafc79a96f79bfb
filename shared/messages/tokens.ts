import { text, type Text } from '../text';

export const tokenMessages = {
  unnamed: text('(no name)', '（未命名）'),
  none: text('No tokens.', '没有令牌。'),
  unknown: (given: string): Text =>
    text(`There is no token "${given}".`, `没有名为“${given}”的令牌。`),
  nameTaken: (name: string): Text =>
    text(
      `There is already a token named "${name}". Revoke it, or choose another name.`,
      `已有名为“${name}”的令牌。请先撤销它，或换一个名称。`,
    ),
};
