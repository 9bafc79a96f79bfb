import { expect, type Page } from '@playwright/test';
import axe from 'axe-core';
import { expectFits } from './fitting';

/** Fails on any serious or critical finding in the page as it stands, and on text that does not fit. */
export async function expectAccessible(page: Page) {
  await page.evaluate(axe.source);
  // Contrast cannot be judged halfway through a fade.
  await page.waitForFunction(() =>
    document
      .getAnimations()
      .every((each) => each.playState !== 'running' || each.effect?.getTiming().iterations !== 1),
  );
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run()');
  const serious = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
  expect(serious).toEqual([]);
  await expectFits(page);
}
