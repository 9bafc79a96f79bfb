import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { messageWith, postsOf, textIn, type WebKind } from '../../../../../e2e/rig/channel-posts';
import { redact } from './service';

const CHATS: WebKind[] = ['feishu', 'dingtalk', 'wecom', 'slack', 'telegram', 'ntfy'];
const REPORT = `## Digest

**结论：**通过, in [PR 12](https://example.com/12), R&D and snake_case.
详见 https://example.com/a。好

| Repo | State |
|---|---|
| a | *ok* |

3. three
   - under

\`\`\`js
a < b
\`\`\``;

const bodiesOf = (kind: WebKind, answer: string, more = {}) =>
  postsOf(kind, messageWith(answer, more)).map(({ body }) => body);
const textsOf = (kind: WebKind, answer: string, more = {}) =>
  bodiesOf(kind, answer, more).map((body) => textIn(kind, body));

describe("a report arrives in the service's own form", () => {
  const paragraph =
    '**结论：** 通过, in [PR 12](https://example.com/12) (example.com), R&D and snake_case.  \n详见 [https://example.com/a](https://example.com/a)。好';
  const table = '| Repo | State |\n| --- | --- |\n| a | *ok* |';
  const rows = '- Repo: a · State: *ok*';
  const code = '```js\na < b\n```';

  it.each([
    ['feishu', [], table, code],
    ['wecom', ['### 晨报: Done'], table, code],
    ['dingtalk', ['### 晨报: Done'], rows, '> a < b'],
    ['ntfy', [], rows, code],
  ] as const)('%s', (kind, title, tabular, listing) => {
    const blocks = [...title, '## Digest', paragraph, tabular, '3. three\n   - under', listing];
    expect(textsOf(kind, REPORT)).toEqual([blocks.join('\n\n')]);
  });

  it('telegram', () => {
    const [post] = postsOf('telegram', messageWith(REPORT));
    expect(post?.url.pathname).toBe('/hook/bot1:a/sendMessage');
    const { text, ...rest } = JSON.parse(post!.body);
    expect(rest).toMatchObject({ chat_id: '7', parse_mode: 'HTML' });
    expect(text).toContain(
      '<b>Digest</b>\n\n<b>结论：</b>通过, in <a href="https://example.com/12">PR 12</a>',
    );
    expect(text).toContain('R&amp;D');
    expect(text).toContain('• Repo: a · State: <i>ok</i>\n3. three\n   • under');
    expect(text).toContain('<pre><code class="language-js">a &lt; b</code></pre>');
  });

  it('slack', () => {
    const [body] = bodiesOf('slack', REPORT);
    expect(body).not.toMatch(/##|\||\*/);
    const [header, { elements }] = JSON.parse(body!).blocks;
    expect(header).toEqual({ type: 'header', text: { type: 'plain_text', text: '晨报: Done' } });
    expect(elements).toMatchObject([
      { elements: [{ text: 'Digest', style: { bold: true } }, { text: '\n\n' }] },
      {
        elements: expect.arrayContaining([
          { type: 'link', url: 'https://example.com/12', text: 'PR 12' },
        ]),
      },
      { type: 'rich_text_list', style: 'bullet' },
      { type: 'rich_text_list', style: 'ordered', offset: 2, indent: 0 },
      { type: 'rich_text_list', style: 'bullet', indent: 1 },
      { type: 'rich_text_preformatted', elements: [{ text: 'a < b' }] },
    ]);
  });
});

describe.each(CHATS)('in %s', (kind) => {
  it('nothing mentions everyone, loads an image or hides where it leads', () => {
    const mentions = '<at id=all></at> <!channel> <@all> @all @所有人 &#64;all &lt;at id=all>';
    const answer = `${mentions}\n\n\`${mentions}\`\n\n~~~\n${mentions}\n~~~\n
![x](https://example.com/p.png) \\![y](https://example.com/q.png) <img src="https://example.com/">
[bank.test](https://example.com/) [run](javascript:alert(1)) 1 < 2`;
    const [body] = bodiesOf(kind, answer, { title: mentions });
    expect(body).not.toMatch(/<at|<!|<@|@all|@所有人|!\[|javascript/);
    expect(textIn(kind, body!)).not.toContain('<img');
    expect(textIn(kind, body!)).toMatch(/bank\.test.* \(example\.com\)/);
  });

  it('only the answer is read as Markdown, and an open fence does not swallow the link', () => {
    const sections = [
      { form: 'plain', text: '[a](https://example.com/)' },
      { form: 'markdown', text: '```\nopen' },
    ];
    const [text] = textsOf(kind, '', { sections, link: 'https://b.test/#/inbox' });
    expect(text).toMatch(/\[a\][(（]/);
    expect(text).not.toMatch(/\(example\.com\)/);
    expect(text).toMatch(/\n\n.*Open in Belfry.*$/);
  });

  it('a link to loopback says where it works', () => {
    const [text] = textsOf(kind, 'Done.', { link: 'http://127.0.0.1:7420/#/inbox' });
    expect(text).toContain('on the computer where it runs');
  });

  it('a long answer is split in order, within the limit, and loses nothing', () => {
    const shapes = [
      (words: string[]) => words.join(' '),
      (words: string[]) => `**${words.join('，')}**`,
      (words: string[]) => `\`\`\`\n${words.join('\n')}\n\`\`\``,
      (words: string[]) => `| A | B |\n|-|-|\n${words.map((it) => `| ${it} | x |`).join('\n')}`,
      (words: string[]) => words.map((it) => `> 1. ${it}`).join('\n'),
      (words: string[]) => words.map((it) => `## ${it}`).join('\n\n'),
    ];
    const block = fc.tuple(fc.constantFrom(...shapes), fc.integer({ min: 1, max: 200 }));
    const filler = fc.constantFrom('汉字'.repeat(10), '😀'.repeat(9), 'a&b"c', 'x');
    const check = (blocks: [(words: string[]) => string, number][], padding: string) => {
      let count = 0;
      const answer = blocks
        .map(([shape, size]) => shape(Array.from({ length: size }, () => `w${count++}w${padding}`)))
        .join('\n\n');
      const bodies = bodiesOf(kind, answer);
      const texts = bodies.map((body) => textIn(kind, body));
      expect(texts.join().match(/w\d+w/g)).toEqual(answer.match(/w\d+w/g));
      for (const [index, text] of texts.entries()) {
        expect(text.isWellFormed()).toBe(true);
        expect(text.split('```').length % 2).toBe(1);
        const shown = text.replace(/<.*?>/g, '').replace(/&\w+;/g, '&');
        if (kind === 'feishu' || kind === 'dingtalk')
          expect(Buffer.byteLength(bodies[index]!)).toBeLessThan(20_000);
        else if (kind === 'telegram') expect(shown.length).toBeLessThanOrEqual(4096);
        else if (kind === 'slack') expect(text.length).toBeLessThanOrEqual(4000);
        else expect(Buffer.byteLength(text)).toBeLessThanOrEqual(4096);
      }
    };
    const blocks = fc.array(block, { minLength: 2, maxLength: 4 });
    fc.assert(fc.property(blocks, filler, check), { seed: 7, numRuns: 12 });
  });
});

describe('a split', () => {
  it('keeps the conclusion of a Chinese report in WeCom, and cuts between sentences', () => {
    const texts = textsOf('wecom', `${'今天的构建全部通过。'.repeat(150)}\n\n结论：可以发布。`);
    expect(texts).toEqual([
      expect.stringMatching(/^### 晨报: Done \(1\/2\)\n\n今天.*通过。$/),
      expect.stringMatching(/^### 晨报: Done \(2\/2\)\n\n今天.*\n\n结论：可以发布。$/),
    ]);
  });

  it("repeats a table's head, and goes on counting a list", () => {
    const lines = (line: string) => `${line} ${'x'.repeat(90)}\n`.repeat(60);
    expect(textsOf('wecom', `| A |\n|-|\n${lines('|')}`)[1]).toContain(
      '(2/2)\n\n| A |\n| --- |\n| x',
    );
    const [first, second] = textsOf('wecom', lines('1.'));
    expect(second).toContain(`\n\n${first!.match(/^\d+\./gm)!.length + 1}. x`);
  });

  it('gives a Feishu card no more than four tables, and each DingTalk part its own id', () => {
    const cards = textsOf('feishu', '| A |\n|-|\n| a |\n\n'.repeat(6));
    expect(cards.map((card) => card.split('---').length - 1)).toEqual([4, 2]);
    const ids = bodiesOf('dingtalk', '字'.repeat(9000)).map((body) => JSON.parse(body).msgUuid);
    expect(ids).toEqual(['m1', 'm1-2']);
  });

  it('leaves out the middle of an enormous answer, and says so', () => {
    const all = textsOf('feishu', `Start.\n\n${'More words.\n\n'.repeat(50_000)}The end.`).join();
    expect(all).toMatch(/^Start\.[^]*The middle is left out[^]*The end\.$/);
  });

  it.each(['>', '[', '*a ', '|a'])('passes a flood of %j on as text', (mark) => {
    expect(textsOf('wecom', `${mark.repeat(9000)}end`).at(-1)).toMatch(/end$/);
  });
});

it("a mail server's refusal is shown without the people that it names", () => {
  const endpoint = { url: 'smtps://mail.test:465', secret: null, to: 'ada@a.test,bo@b.test' };
  expect(redact('550 <bo@b.test>: no such user', endpoint)).toBe('550 <…>: no such user');
});
