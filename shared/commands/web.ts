import * as z from 'zod';
import { instant } from '../schemas';
import { webAddressSchema } from '../settings';
import { revelation } from './define';

export const webCommands = {
  'web.link': revelation(
    'Makes a link that logs one browser in to the window.',
    {
      address: webAddressSchema.optional().describe('Where that browser reaches Belfry.'),
      port: z.int().min(1).max(65535).optional().describe('Belfry listens here from now on.'),
    },
    z.object({ url: z.string(), expiresAt: instant }),
  ),
};
