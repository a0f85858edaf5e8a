import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { repositoryRoot } from '../cli/build';
import { estate, hostileTopic } from '../cli/estate';
import { spawnOncewise } from '../cli/run';
import { findChromium } from '../editor/code-server';
import { writeFiles } from '../workspace/scratch';

test('the report sorts and filters in Chromium, loads nothing, and shows names as text', async () => {
  const folder = estate();
  writeFiles(folder, { 'front/CODEOWNERS': `* @acme/${'long'.repeat(30)}` });
  expect(spawnOncewise(folder, 'report', '--output', 'audit.html').status).toBe(0);
  const browser = await chromium.launch({ executablePath: findChromium() });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, offline: true });
  const [requests, complaints] = [new Array<string>(), new Array<string>()];
  page.on('request', (request) => requests.push(request.url()));
  page.on('console', (message) => complaints.push(message.text()));
  page.on('pageerror', ({ message }) => complaints.push(message));
  const address = pathToFileURL(`${folder}/audit.html`).href;
  await page.goto(address);

  const services = () => page.locator('#consumers tbody tr:visible td:nth-child(2) b').allTextContents();
  const sortBy = (name: string) => page.locator('#consumers').getByRole('button', { name }).click();
  const ranked = ['warehouse', 'search', 'alerts', 'stream', 'api'];
  expect(await services()).toEqual(ranked);
  expect((await page.locator('#consumers').boundingBox())?.width).toBeLessThan(1280);
  await page.locator('#consumers summary').first().click();
  await page.screenshot({ path: path.join(repositoryRoot, 'test-results', 'report.png'), fullPage: true });

  await sortBy('Service');
  expect(await services()).toEqual(ranked.toSorted());
  await sortBy('Service');
  expect(await services()).toEqual(ranked.toSorted().reverse());
  await sortBy('Risk');
  await page.getByLabel('Risk').selectOption('can-lose');
  expect(await services()).toEqual(ranked.slice(0, 3));
  await page.getByRole('searchbox').fill('@ACME/stock');
  expect([await services(), await page.getByRole('status').textContent()]).toEqual([['warehouse'], '1 of 5 shown']);

  expect(await page.locator('#consumers').textContent()).toContain(hostileTopic);
  expect(await page.locator('#map .consumer').count()).toBe(5);
  expect([await page.locator('img').count(), requests, complaints]).toEqual([0, [address], []]);
});
