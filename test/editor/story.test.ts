import path from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { Lesson } from '../../server/src/lesson/lesson';
import { repositoryRoot } from '../cli/build';
import { exampleShop, hover, lensText, openPackaged, openQuickFixes, screenshot, webviewOf } from './workbench';

async function expectLessonAt(page: Page, rule: string): Promise<void> {
  const anchor = new Lesson(path.join(repositoryRoot, 'docs', 'lesson')).forRule(rule)?.anchor;
  const heading = webviewOf(page).locator(`[id="${anchor}"]`);
  await expect.poll(async () => Math.abs((await heading.boundingBox())?.y ?? Infinity)).toBeLessThan(250);
}

test('a user finds the fault, reads why, and fixes it, with the packaged extension', async () => {
  const page = await openPackaged(exampleShop());
  const squiggle = page.locator('.squiggly-error').first();

  await page.getByRole('treeitem', { name: 'billing' }).click();
  await page.getByRole('treeitem', { name: 'PaymentWorker.cs' }).dblclick();
  await squiggle.waitFor();
  await page.keyboard.press('Control+b');
  await expect
    .poll(() => lensText(page))
    .toBe('At-most-once at best · loses a record on a crash or when PutAsync fails');
  await screenshot(page, 'verdict');

  await hover(page, page.locator('.view-line span span', { hasText: /^Consume$/ }), 'EnableAutoOffsetStore');
  await screenshot(page, 'verdict-hover');

  const findingHover = await hover(page, squiggle, 'Remedy');
  await screenshot(page, 'finding-hover');

  await findingHover.getByText('unawaited-handler', { exact: true }).click();
  await expectLessonAt(page, 'unawaited-handler');
  await page.getByRole('tab', { name: /Preview/ }).click({ button: 'middle' });
  await page.locator('iframe.webview').waitFor({ state: 'detached' });

  await (await hover(page, squiggle, 'Remedy')).getByText(/^Lesson:/).click();
  await expectLessonAt(page, 'unawaited-handler');
  await screenshot(page, 'lesson');

  await page.locator('.view-line span span', { hasText: /^BookAsync$/ }).click();
  await openQuickFixes(page, 'for this line');
  await screenshot(page, 'quick-fix');
  await page.keyboard.press('Enter');

  await expect.poll(() => lensText(page)).toBe('At-least-once');
  await squiggle.waitFor({ state: 'detached' });
  await screenshot(page, 'fixed');
});
