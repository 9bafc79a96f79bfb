import type { Channel } from './channel';
import { Refusal } from './refusal';
import { text, type Text } from './text';

const problems = {
  unknown: (name: string): Text =>
    text(`There is no channel "${name}".`, `没有名为“${name}”的渠道。`),
  ambiguous: (name: string): Text =>
    text(
      `Several channels are called "${name}". Give the id.`,
      `有多个渠道叫“${name}”，请提供 ID。`,
    ),
};

/** People and agents know a channel by its name. Its id also does. */
export function channelNamed(channels: Channel[], name: string): Channel {
  const exact = channels.filter((each) => each.id === name || each.name === name);
  const alike = channels.filter((each) => each.name.toLowerCase() === name.trim().toLowerCase());
  const [found, ...others] = exact.length > 0 ? exact : alike;
  if (!found) throw new Refusal('not-found', problems.unknown(name), 'channel');
  if (others.length > 0) throw new Refusal('invalid', problems.ambiguous(name), 'channel');
  return found;
}
