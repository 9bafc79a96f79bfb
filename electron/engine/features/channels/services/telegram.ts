// Telegram's HTML, which has a few inline tags and no blocks but code and quotes.
import * as z from 'zod';
import { MINUTE, SECOND } from '../../../../../shared/time';
import { escapeTags, withoutMentions } from '../markdown/inert';
import { joinLines, linesOf, type Line, type Span, type Style } from '../markdown/lines';
import { rewrite, tableAsList } from '../markdown/simplify';
import { inParts } from './parts';
import type { Part } from './service';
import { jsonPost, parseReply, webhook } from './webhook';

const CHARACTERS = 4096;
/** Past this many, Telegram is known to drop the formatting. */
const MOST_TAGS = 100;
const TAGS = { bold: 'b', italic: 'i', strike: 's', code: 'code' } satisfies Record<
  keyof Style,
  string
>;

function spanHtml({ text, style, url }: Span): string {
  const styled = Object.entries(TAGS)
    .filter(([name]) => name in style)
    .reduce((inner, [, tag]) => `<${tag}>${inner}</${tag}>`, escapeTags(text));
  return url ? `<a href="${escapeTags(url).replaceAll('"', '&quot;')}">${styled}</a>` : styled;
}

function lineHtml({ spans, code, isQuoted }: Line, lead: string): string {
  const inner = spans.map(spanHtml).join('');
  if (code?.language) return `<pre><code class="language-${code.language}">${inner}</code></pre>`;
  if (code) return `<pre>${inner}</pre>`;
  return isQuoted ? `<blockquote>${lead}${inner}</blockquote>` : lead + inner;
}

const htmlOf = ({ title, tree }: Part): string =>
  `<b>${escapeTags(withoutMentions(title))}</b>\n\n${joinLines(linesOf(tree), lineHtml)}`;

function fits(part: Part): boolean {
  const html = htmlOf(part);
  const shown = html.replace(/<[^>]*>/g, '').replace(/&\w+;/g, '&');
  return shown.length <= CHARACTERS && html.split('</').length <= MOST_TAGS;
}

const replySchema = z.object({
  ok: z.boolean(),
  description: z.string().default(''),
  parameters: z.object({ retry_after: z.number().optional() }).optional(),
});

export const telegram = webhook({
  limits: [
    { sends: 1, withinMs: SECOND },
    { sends: 20, withinMs: MINUTE },
  ],
  divide: inParts(fits, (tree) => rewrite(tree, tableAsList)),
  post(part, { url, secret, to }) {
    const method = new URL(url);
    method.pathname = `${method.pathname.replace(/\/$/, '')}/bot${secret}/sendMessage`;
    return jsonPost(method, {
      chat_id: to,
      text: htmlOf(part),
      parse_mode: 'HTML',
      // For a preview, Telegram would fetch an address that the agent wrote.
      link_preview_options: { is_disabled: true },
    });
  },
  objection(reply) {
    const said = parseReply(replySchema, reply);
    if (said?.ok) return null;
    const seconds = said?.parameters?.retry_after;
    return { words: said?.description ?? '', retryAfterMs: seconds && seconds * SECOND };
  },
});
