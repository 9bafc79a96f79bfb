import { text, type Text } from '../text';

export const tokenMessages = {
  unnamed: text('(no name)', '（未命名）'),
  none: text('No tokens.', '没有令牌。'),
  unknown: (given: string): Text =>
    text(`There is no token "${given}".`, `没有名为“${given}”的令牌。`),
  unnamedAddress: (address: string): Text =>
    text(
      `Belfry does not answer at ${address}. Name it first: belfry config set webUrl ${address}`,
      `Belfry 不会在 ${address} 应答。请先指定该地址：belfry config set webUrl ${address}`,
    ),
  nameTaken: (name: string): Text =>
    text(
      `There is already a token named "${name}". Revoke it, or choose another name.`,
      `已有名为“${name}”的令牌。请先撤销它，或换一个名称。`,
    ),
};
