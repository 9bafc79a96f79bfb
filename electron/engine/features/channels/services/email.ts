import { addAbortListener } from 'node:events';
import { toHtml } from 'hast-util-to-html';
import { toHast } from 'mdast-util-to-hast';
import { createTransport } from 'nodemailer';
import * as socks from 'socks';
import * as z from 'zod';
import { MINUTE } from '../../../../../shared/time';
import { smtpServerOf } from '../endpoints';
import { linesOf, plainTextOf } from '../markdown/lines';
import { treeOf } from '../markdown/parse';
import { rewrite, tableAsList } from '../markdown/simplify';
import { sendProblems } from '../messages';
import { failed, redact, TIMEOUT } from './service';
import type { Part, SendFailure, Service, Way } from './service';

const MAIL_BYTES = 256 * 1024;
const STYLE = `body{font:15px/1.5 system-ui,sans-serif}p,li{white-space:pre-line}li:has(p,ul,ol){white-space:normal}
table{border-collapse:collapse}th,td{border:1px solid #8886;padding:4px 10px}
pre{background:#8882;padding:10px;white-space:pre-wrap}
blockquote{margin-left:0;padding-left:12px;border-left:3px solid #8886}`;

const errorSchema = z.object({
  code: z.string().default('ERR_SMTP'),
  message: z.string(),
  response: z.string().optional(),
  responseCode: z.number().optional(),
});

export const email: Service = {
  // Providers' limits differ, and SMTP has none of its own.
  limits: [{ sends: 20, withinMs: MINUTE }],
  divide: (message) => [{ ...message, tree: treeOf(message, MAIL_BYTES) }],
  async send(part, way) {
    try {
      const { rejected } = await unlessAborted(deliver(part, way), way.signal);
      // The others have it, so it is not sent again by itself.
      return rejected.length > 0 ? failed(sendProblems.someRefused(rejected.length), true) : null;
    } catch (error) {
      return failureOf(errorSchema.parse(error), way);
    }
  },
};

/** A mail that is under way cannot be called back, but nothing has to wait for it. */
const unlessAborted = <Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> =>
  new Promise((resolve, reject) => {
    const listening = addAbortListener(signal, () => reject(new Error('aborted')));
    void work.then(resolve, reject).finally(() => listening[Symbol.dispose]());
  });

function deliver(part: Part, { endpoint, proxy }: Way): Promise<{ rejected: unknown[] }> {
  const transport = createTransport({
    ...smtpServerOf(endpoint),
    proxy: proxy?.href,
    connectionTimeout: TIMEOUT,
    greetingTimeout: TIMEOUT,
    socketTimeout: 4 * TIMEOUT,
  });
  transport.set('proxy_socks_module', socks);
  const { to = '', user } = endpoint;
  const sender = endpoint.from ?? (user?.includes('@') ? user : to.replace(/,.*/, ''));
  return transport.sendMail({
    from: { name: 'Belfry', address: sender },
    to,
    subject: part.title,
    messageId: `<${part.id}.belfry@${sender.replace(/.*@/, '')}>`,
    // Keeps out-of-office replies away.
    headers: { 'auto-submitted': 'auto-generated' },
    text: plainTextOf(linesOf(rewrite(part.tree, tableAsList))),
    html: `<!doctype html><html lang="${part.language}"><head><meta name="viewport" content="width=device-width"><style>${STYLE}</style></head><body>${toHtml(toHast(part.tree))}</body></html>`,
  });
}

function failureOf(error: z.output<typeof errorSchema>, { endpoint, proxy }: Way): SendFailure {
  const { code, message, response, responseCode = 0 } = error;
  if (code === 'ETLS' && response) return failed(sendProblems.noTls, true);
  if (response && code !== 'EPROXY')
    return failed(sendProblems.refused(redact(response, endpoint)), responseCode >= 500);
  if (/wrong.version.number/i.test(message)) return failed(sendProblems.noTls, true);
  // The library's own code is the same for every fault of a socket.
  const status = code === 'EPROXY' && /\b\d{3}$/.exec(message)?.[0];
  const cause = status
    ? `HTTP ${status}`
    : /\bE[A-Z_]{4,}\b|(self.signed )?certificate/.exec(message)?.[0];
  return failed(sendProblems.unreachable(code === 'ETIMEDOUT' ? null : (cause ?? code), proxy));
}
