import * as z from 'zod';
import { identifier, instant, textSchema } from './schemas';

// prettier-ignore
export const CHANNEL_KINDS = [
  'feishu', 'dingtalk', 'wecom', 'slack', 'telegram', 'ntfy', 'email', 'json',
] as const;
export type ChannelKind = (typeof CHANNEL_KINDS)[number];

/** `problems` also takes in whatever waits for the user. */
export const CHANNEL_LEVELS = ['all', 'problems'] as const;
export type ChannelLevel = (typeof CHANNEL_LEVELS)[number];

/** Where the user is told. Its address and key are secrets, and are kept apart. */
export const channelSchema = z.strictObject({
  id: identifier,
  name: z.string().trim().min(1).max(120),
  kind: z.enum(CHANNEL_KINDS),
  level: z.enum(CHANNEL_LEVELS).default('all'),
  /** It serves every task, and not only those that name it. */
  allTasks: z.boolean().default(false),
});
export type Channel = z.output<typeof channelSchema>;

export const channelStatusSchema = channelSchema.extend({
  /** How many messages are on their way. */
  pending: z.number(),
  /** Set from a send that fails until one that works, or a new address. */
  failure: z.object({ since: instant, problem: textSchema }).nullable(),
});
export type ChannelStatus = z.output<typeof channelStatusSchema>;

export const ENDPOINT_FIELDS = ['url', 'secret', 'to', 'from', 'user'] as const;
export type EndpointField = (typeof ENDPOINT_FIELDS)[number];
export type TypedEndpoint = Partial<Record<EndpointField, string>>;

/** What each kind needs to be told, in the order in which a form asks. */
export const CHANNEL_FIELDS: Record<ChannelKind, EndpointField[]> = {
  feishu: ['url', 'secret'],
  dingtalk: ['url', 'secret'],
  wecom: ['url'],
  slack: ['url'],
  telegram: ['secret', 'to', 'url'],
  ntfy: ['url', 'secret'],
  email: ['url', 'to', 'user', 'secret', 'from'],
  json: ['url', 'secret'],
};
