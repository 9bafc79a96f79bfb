import * as z from 'zod';

const to = z.object({ channelId: z.string() });

/** Names what a channel is to be told. The words are read when it is sent, so none go stale. */
export const letterSchema = z.union([
  to.extend({ about: z.literal('outcome').default('outcome'), runId: z.string() }),
  to.extend({ about: z.literal('request'), runId: z.string(), requestId: z.string() }),
  to.extend({ about: z.literal('notice'), noticeId: z.string() }),
  to.extend({ about: z.literal('host'), runIds: z.array(z.string()), since: z.number() }),
]);
export type Letter = z.output<typeof letterSchema>;

export function keyOfLetter(letter: Letter): string {
  switch (letter.about) {
    case 'outcome':
      return `${letter.runId} ${letter.channelId}`;
    case 'request':
      return `request ${letter.runId} ${letter.requestId} ${letter.channelId}`;
    case 'notice':
      return `notice ${letter.noticeId} ${letter.channelId}`;
    case 'host':
      return `host ${letter.channelId}`;
  }
}
