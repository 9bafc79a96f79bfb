import * as z from 'zod';
import { CHANNEL_LEVELS, channelSchema, channelStatusSchema } from '../channel';
import { identifier } from '../schemas';
import { mutation, nothing, query } from './define';

const typed = (about: string): z.ZodOptional<z.ZodString> =>
  z.string().max(4096).optional().describe(about);

export const channelCommands = {
  'channels.list': query('The channels, and how each stands.', {}, z.array(channelStatusSchema)),
  'channels.save': mutation(
    'Adds a channel, or with an id changes one. Whatever is left out stays as it is.',
    {
      ...channelSchema.shape,
      id: identifier.optional(),
      level: z.enum(CHANNEL_LEVELS).optional(),
      allTasks: z.boolean().optional(),
      url: typed("The webhook's address, or the mail server."),
      secret: typed('The signing key, token or password.'),
      to: typed("Telegram's chat, or the recipients of mail."),
      from: typed('The sender of mail.'),
      user: typed('The user name at the mail server.'),
    },
    channelSchema,
  ),
  'channels.remove': mutation('Removes a channel.', { id: identifier }, nothing),
  'channels.test': mutation('Sends a test message.', { id: identifier }, nothing),
};
