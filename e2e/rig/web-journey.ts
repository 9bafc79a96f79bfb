/** For journeys in a browser: `belfry serve` on the shared host, and pages that fail on any error. */
import type { BrowserContextOptions, Page } from '@playwright/test';
import { launchBrowser } from './browser';
import { createCli, type Cli, type Served } from './cli';
import { expect, test as base } from './journey';

export { expect, expectAccessible } from './journey';

interface Fixtures {
  cli: Cli;
  served: Served;
  /** A page in a browser that has no login. */
  newPage: (options?: BrowserContextOptions) => Promise<Page>;
}

export const test = base.extend<Fixtures>({
  async cli({ host }, use) {
    const cli = createCli({ host });
    await use(cli);
    await cli.close();
  },
  async served({ cli }, use) {
    const served = await cli.serve();
    await served.call('settings.update', { firstRunDone: true });
    await use(served);
    await served.kill('SIGTERM');
  },
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async newPage({}, use) {
    const browser = await launchBrowser();
    const errors: string[] = [];
    await use(async (options) => {
      const context = await browser.newContext({ ignoreHTTPSErrors: true, ...options });
      context.on('weberror', (error) => errors.push(String(error.error())));
      context.on('console', (line) => {
        if (line.text().includes('Content Security Policy')) errors.push(line.text());
      });
      return context.newPage();
    });
    await browser.close();
    expect(errors).toEqual([]);
  },
});

export const views = (page: Page) => page.getByRole('navigation', { name: 'Views' });
export const loggedOut = (page: Page) => page.getByText('This browser is not logged in');
export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
