import * as z from 'zod';
import { channelSchema } from '../channel';
import { identifier } from '../schemas';
import { mutation, nothing } from './define';

export const channelCommands = {
  'channels.save': mutation(
    'Adds a channel, or with an id changes one. An address or secret that is left out stays as it is.',
    {
      ...channelSchema.shape,
      id: identifier.optional(),
      url: z.string().max(4096).optional(),
      secret: z.string().max(4096).optional(),
    },
    channelSchema,
  ),
  'channels.remove': mutation('Removes a channel.', { id: identifier }, nothing),
  'channels.test': mutation('Sends a test message.', { id: identifier }, nothing),
};
