import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import {
  exampleShop,
  hover,
  lensText,
  openPackaged,
  openQuickFixes,
  pick,
  runCommand,
  screenshot,
  token,
  useTheme,
} from './workbench';

/** The marks are drawn by style rules, so they are no part of any element's text. */
const marksOn = (page: Page): Promise<string[]> =>
  page.evaluate(`[...document.querySelectorAll('.view-line span')]
    .map((span) => [span.getBoundingClientRect().top, getComputedStyle(span, '::after').content])
    .filter(([, content]) => content.includes('here'))
    .sort(([a], [b]) => a - b)
    .map(([, content]) => content.slice(1, -1).replace(/\\s+/g, ' '))`);

/** The signs in the gutter, from top to bottom. Each is an image. */
const signsOn = (page: Page): Promise<string[]> =>
  page.evaluate(`[...document.querySelectorAll('.glyph-margin-widgets > div')]
    .map((icon) => [icon.getBoundingClientRect().top, /base64,([^"]+)/.exec(getComputedStyle(icon).backgroundImage)?.[1]])
    .filter(([, image]) => image)
    .sort(([a], [b]) => a - b)
    .map(([, image]) => new TextDecoder().decode(Uint8Array.from(atob(decodeURIComponent(image)), (byte) => byte.charCodeAt(0))))
    .map((svg) => svg.replace(/<[^>]*>/g, ''))`);

test('a user goes from the status bar and the view to a loop, walks through its crashes and fixes it', async () => {
  const page = await openPackaged(exampleShop());
  await page.setViewportSize({ width: 1680, height: 900 });
  const row = (name: RegExp) => page.getByRole('treeitem', { name });
  const counts = page.locator('.statusbar-item', { hasText: 'Kafka:' });
  const lens = page.locator('.codelens-decoration a');

  await row(/^billing/).click();
  await row(/^PaymentWorker.cs/).click();
  await counts.getByText('Kafka: 6 can lose').click();
  await row(/^address-changes/).waitFor();
  await page.locator('.pane-header').first().click();
  const sash = await page.locator('.part.sidebar').boundingBox();
  await page.mouse.move((sash?.x ?? 0) + (sash?.width ?? 0), 400);
  await page.mouse.down();
  await page.mouse.move(470, 400, { steps: 4 });
  await page.mouse.up();

  await row(/^PaymentWorker, At-most-once at best · 1 error/).click();
  await row(/^PaymentWorker/)
    .locator('.monaco-tl-twistie')
    .click();
  await row(/^Duplicate handling, PutAsync is safe to repeat/).waitFor();
  await expect
    .poll(() => lensText(page))
    .toBe('At-most-once at best · loses a record on a crash or when PutAsync fails');
  await lens.click();
  await expect
    .poll(() => marksOn(page))
    .toEqual([
      '↻ crash here: it is handed over again',
      '▲ crash or throw here: this record can be lost',
      '▲ crash here: this record can be lost',
    ]);
  await screenshot(page, 'walk-through-dark');
  await useTheme(page, 'Light Modern', 'vs');
  await screenshot(page, 'walk-through-light');

  await page.locator('.view-line span span', { hasText: /^BookAsync$/ }).click();
  await openQuickFixes(page, 'for this line');
  await page.keyboard.press('Enter');
  await expect.poll(async () => (await marksOn(page)).map((mark) => mark[0])).toEqual(['↻', '↻', '↻']);
  await row(/^PaymentWorker, At-least-once/).waitFor();
  await counts.getByText('Kafka: 5 can lose').waitFor();
  await lens.click();
  await expect.poll(() => marksOn(page)).toEqual([]);

  await row(/^ReturnWorker/).click();
  await expect.poll(() => lensText(page)).toMatch(/^No guarantee/);
  await lens.click();
  await expect.poll(async () => (await marksOn(page)).join()).toContain('✕ throws here: the next commit passes it');
  await screenshot(page, 'failure-light');
  await useTheme(page, 'Dark Modern', 'vs-dark');
  await screenshot(page, 'failure-dark');
});

test('marks show between both side bars, and follow a single click into the file that the worker calls', async () => {
  const page = await openPackaged(exampleShop());
  const file = (name: string) => page.getByRole('treeitem', { name, exact: true });
  await file('shipping').click();
  await file('ReturnWorker.cs').click();
  await runCommand(page, 'View: Toggle Secondary Side Bar Visibility');
  await expect.poll(() => lensText(page)).toBe('No guarantee · loses a record when PutAsync fails');
  await page.locator('.codelens-decoration a').click({ position: { x: 10, y: 5 } });
  await expect.poll(() => signsOn(page)).toEqual(['↻', '✕', '✓']);
  await hover(page, token(page, /^BookPickupAsync$/), 'the next commit passes it');
  await screenshot(page, 'gutter');

  await page.getByRole('treeitem', { name: /^Carrier.cs/ }).click();
  await page.getByRole('tab', { name: /ReturnWorker/ }).waitFor({ state: 'detached' });
  await expect.poll(async () => (await marksOn(page)).join()).toContain('the next commit passes it');
  expect(await signsOn(page)).toContain('✕');
  await runCommand(page, 'Oncewise: Show or Hide the Crash Walk-Through');
  await expect.poll(() => signsOn(page)).toEqual([]);

  // The tour's steps tick when they are done as they say.
  await runCommand(page, 'View: Toggle Secondary Side Bar Visibility');
  await runCommand(page, 'View: Toggle Primary Side Bar Visibility');
  await runCommand(page, 'Welcome: Open Walkthrough');
  await pick(page, 'Get Started with Oncewise');
  const ticked = (step: string) => page.locator(`[data-done-step-id$="#${step}"].complete`);
  await page.getByText('Open the Example', { exact: true }).click();
  await expect.poll(() => lensText(page)).toMatch(/^At-most-once · loses a record on a crash/);
  await screenshot(page, 'get-started');
  await page.locator('.codelens-decoration a').click({ position: { x: 10, y: 5 } });
  await ticked('crash').waitFor();
  expect(await ticked('fix').count()).toBe(0);
  await token(page, /^BookAsync$/).click();
  await openQuickFixes(page, 'for this line');
  await page.keyboard.press('Enter');
  await ticked('fix').waitFor();
});
