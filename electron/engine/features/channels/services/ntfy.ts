import * as z from 'zod';
import { SECOND } from '../../../../../shared/time';
import { jsonBytes } from '../markdown/fit';
import { rewrite, tableAsList } from '../markdown/simplify';
import { markdownOf } from '../markdown/write';
import { inParts } from './parts';
import { parseReply, webhook } from './webhook';

/** At 4,096 bytes a message becomes an attachment, and a push to a phone is cut at 4,000 in all. */
const BYTES = 3500;

const replySchema = z.object({ id: z.string().optional(), error: z.string().optional() });

export const ntfy = webhook({
  // By default a server takes 60 at once, and then one in five seconds.
  limits: [{ sends: 50, withinMs: 250 * SECOND }],
  divide: inParts(
    ({ title, link, tree }) => jsonBytes([title, link, markdownOf(tree)]) <= BYTES,
    (tree) => rewrite(tree, tableAsList),
  ),
  post({ title, tree, link, event }, endpoint) {
    const url = new URL(endpoint.url);
    // A header could not hold Chinese, and a line break in one would start another.
    url.searchParams.set('title', title);
    if (link) url.searchParams.set('click', link);
    if (event === 'run.needs-you' && !url.searchParams.has('priority'))
      url.searchParams.set('priority', 'high');
    return {
      url,
      headers: {
        'content-type': 'text/markdown',
        ...(endpoint.secret && { authorization: `Bearer ${endpoint.secret}` }),
      },
      body: markdownOf(tree) || title,
    };
  },
  objection(reply) {
    const said = parseReply(replySchema, reply);
    return said?.id ? null : { words: said?.error ?? '' };
  },
});
