// Slack's rich text is a tree whose text is never read as markup, so nothing in it can mention.
import { SECOND } from '../../../../../shared/time';
import { fit, jsonBytes } from '../markdown/fit';
import { escapeTags, withoutMentions } from '../markdown/inert';
import { linesOf, plainTextOf, type Line, type Span } from '../markdown/lines';
import { rewrite, tableAsList } from '../markdown/simplify';
import { inParts } from './parts';
import type { Part } from './service';
import { jsonPost, webhook } from './webhook';

const TEXT_CHARACTERS = 4000;
const HEADER_CHARACTERS = 150;
/** Slack states no size for rich text. This is what it states for a message's Markdown blocks. */
const BLOCKS_BYTES = 12_000;
const DEEPEST_INDENT = 6;

const leafOf = ({ text, style, url }: Span): object => ({
  ...(url ? { type: 'link', url } : { type: 'text' }),
  text,
  ...(Object.keys(style).length > 0 && { style }),
});

const isSection = (line?: Line): boolean => !!line && !line.code && !line.item && !line.isQuoted;

function elementOf(line: Line, next?: Line): object {
  const { spans, code, item, depth, isQuoted } = line;
  const elements = spans.map(leafOf);
  if (code) return { type: 'rich_text_preformatted', elements };
  if (isSection(line)) {
    // Sections run on from each other.
    if (next) elements.push({ type: 'text', text: isSection(next) ? '\n\n' : '\n' });
    return { type: 'rich_text_section', elements };
  }
  if (!item) return { type: 'rich_text_quote', elements };
  return {
    type: 'rich_text_list',
    style: item.number === null ? 'bullet' : 'ordered',
    ...(item.number && item.number > 1 && { offset: item.number - 1 }),
    ...(isQuoted && { border: 1 }),
    indent: Math.min(depth - 1, DEEPEST_INDENT),
    elements: [{ type: 'rich_text_section', elements }],
  };
}

function contentOf(part: Part): { text: string; blocks: object[] } {
  const lines = linesOf(part.tree);
  const title = withoutMentions(part.title);
  const header = { type: 'plain_text', text: fit(title, HEADER_CHARACTERS, (cut) => cut.length) };
  const elements = lines.map((line, index) => elementOf(line, lines[index + 1]));
  return {
    // For notifications, and for services that take Slack's webhooks and not its blocks.
    text: escapeTags(`${title}\n\n${plainTextOf(lines)}`),
    blocks: [
      { type: 'header', text: header },
      ...(elements.length > 0 ? [{ type: 'rich_text', elements }] : []),
    ],
  };
}

function fits(part: Part): boolean {
  const { text, blocks } = contentOf(part);
  return text.length <= TEXT_CHARACTERS && jsonBytes(blocks) <= BLOCKS_BYTES;
}

export const slack = webhook({
  limits: [{ sends: 1, withinMs: SECOND }],
  divide: inParts(fits, (tree) => rewrite(tree, tableAsList)),
  post: (part, { url }) =>
    jsonPost(new URL(url), {
      ...contentOf(part),
      mrkdwn: false,
      link_names: false,
      unfurl_links: false,
      unfurl_media: false,
    }),
  objection(reply) {
    const word = /^\w+$/.exec(reply.trim())?.[0] ?? '';
    return word === 'ok' ? null : { words: word };
  },
});
