import { Agent, fetch, ProxyAgent } from 'undici';
import * as z from 'zod';
import { SECOND } from '../../../../shared/time';
import { proxyFor, type ProxySources } from '../channels/proxy';

const PATIENCE = 30 * SECOND;
const MOST_BYTES = 1024 * 1024;

/** GitHub's latest release is never a draft or a pre-release. */
const releaseSchema = z.object({
  tag_name: z.string().regex(/^v?\d{1,9}\.\d{1,9}\.\d{1,9}$/),
  html_url: z.url({ protocol: /^https?$/ }),
});

export async function latestRelease(
  feed: URL,
  sources: ProxySources,
  signal: AbortSignal,
): Promise<{ version: string; url: string }> {
  const proxy = await proxyFor(feed, sources);
  if (proxy === 'unusable') throw new Error('The proxy cannot be used');
  const limits = { maxResponseSize: MOST_BYTES };
  const dispatcher = proxy ? new ProxyAgent({ uri: proxy.href, ...limits }) : new Agent(limits);
  try {
    const response = await fetch(feed, {
      headers: { 'user-agent': 'Belfry' },
      dispatcher,
      signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE)]),
    });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const release = releaseSchema.parse(await response.json());
    return { version: release.tag_name.replace('v', ''), url: release.html_url };
  } finally {
    await dispatcher.destroy();
  }
}

/** A release is also newer than its own pre-releases, such as 1.2.0-rc.1. */
export function isNewer(release: string, running: string): boolean {
  const [base = '', preRelease] = running.split('-');
  const order = release.localeCompare(base, 'en', { numeric: true });
  return order > 0 || (order === 0 && preRelease !== undefined);
}
