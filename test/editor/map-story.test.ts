import { existsSync, readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { gitRepository } from '../schemas/git-repository';
import { commit, consuming, producing, save, service } from '../topics/project';
import {
  exampleShop,
  openPackaged,
  openQuickFixes,
  runCommand,
  screenshot,
  token,
  useTheme,
  webviewOf,
} from './workbench';

const inkOfTitle = `getComputedStyle(document.querySelector('.item .title')).fill`;

function mapIn(page: Page) {
  const map = webviewOf(page);
  return {
    map,
    item: (name: string) => map.locator(`.item[data-id$=${JSON.stringify(` ${name}`)}]`),
    lit: () => map.locator('.item:not(.dim) > .title').allTextContents(),
    view: () => map.locator('svg > g').getAttribute('transform'),
  };
}

test('a user explores the topic map, edits beside it, exports it and reloads', async () => {
  const folder = exampleShop();
  const page = await openPackaged(folder);
  await page.setViewportSize({ width: 1680, height: 820 });
  const { map, item, lit, view } = mapIn(page);
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));

  await page.getByRole('button', { name: /Kafka Delivery Section/ }).waitFor();
  await page.keyboard.press('Control+b');
  await runCommand(page, 'Oncewise: Show the Topic Map');
  const worker = item('PaymentWorker');
  await worker.waitFor();
  expect(await map.locator('.service .title').allTextContents()).toEqual(
    expect.arrayContaining(['billing', 'shipping']),
  );
  await screenshot(page, 'topic-map');
  await worker.hover();
  await map.getByRole('tooltip').getByText('At-most-once at best · loses a record on a crash').waitFor();

  await item('points.earned').locator('.title').click();
  await expect.poll(lit).toEqual(expect.arrayContaining(['OrderPublisher', 'PointsListener', 'balance.ts']));
  expect(await lit()).not.toContain('PaymentWorker');
  await screenshot(page, 'topic-map-trace');

  // From here by keyboard.
  await page.keyboard.press('Escape');
  await page.keyboard.press('/');
  await page.keyboard.type('payments');
  await expect.poll(lit).toEqual(['payments']);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Escape');
  await page.keyboard.press('ArrowRight');
  await map.getByRole('tooltip').getByText('PaymentWorker, in group').waitFor();
  const unzoomed = await view();
  await page.keyboard.press('+');
  await expect.poll(view).not.toBe(unzoomed);
  await page.keyboard.press('Enter');
  await page.getByRole('tab', { name: /PaymentWorker.cs/ }).waitFor();

  // An unsaved edit changes the verdict, and moves nothing.
  const placeOf = async () => [await view(), await worker.locator('.box').getAttribute('y')];
  const before = await placeOf();
  await token(page, /^BookAsync$/).click();
  await openQuickFixes(page, 'for this line');
  await page.keyboard.press('Enter');
  await worker.getByText('✓ At-least-once').waitFor({ state: 'attached' });
  expect(await placeOf()).toEqual(before);
  await runCommand(page, 'View: Revert and Close Editor');
  await worker.getByText('✕ At-most-once').waitFor({ state: 'attached' });

  await map.getByLabel('Only what can lose').check();
  await item('AddressWorker').waitFor({ state: 'detached' });
  const fitted = await view();
  await page.mouse.move(200, 680);
  await page.mouse.down();
  await page.mouse.move(240, 660, { steps: 3 });
  await page.mouse.up();
  const dragged = await view();
  expect(dragged).not.toBe(fitted);

  await map.getByText('Export as SVG').click();
  await expect.poll(() => page.locator('.quick-input-box input').inputValue()).toMatch(/topic-map\.svg$/);
  await page.getByRole('button', { name: 'OK', exact: true }).click();
  await expect
    .poll(() => existsSync(`${folder}/topic-map.svg`) && readFileSync(`${folder}/topic-map.svg`, 'utf8'))
    .toMatch(/^<svg[^]*PaymentWorker[^]*<\/svg>/);

  await runCommand(page, 'Developer: Reload Window');
  await page.waitForEvent('load');
  await worker.waitFor();
  expect([await map.getByLabel('Only what can lose').isChecked(), await view()]).toEqual([true, dragged]);

  await map.getByLabel('Only what can lose').uncheck();
  await item('OrderPlaced').click();
  await page.getByRole('tab', { name: /order-placed.avsc/ }).waitFor();
  await runCommand(page, 'View: Close Editor');
  const inks = new Set<unknown>();
  for (const [theme, className] of [
    ['Light Modern', 'vs'],
    ['Dark High Contrast', 'hc-black'],
  ] as const) {
    await useTheme(page, theme, className);
    await expect
      .poll(async () => inks.add(await map.locator('body').evaluate(inkOfTitle)).size)
      .toBe(className === 'vs' ? 1 : 2);
    await screenshot(page, `topic-map-${className}`);
  }

  const policy = await map.locator('meta[http-equiv]').getAttribute('content');
  expect(policy).toMatch(/^default-src 'none';[^*]*$/);
  expect(policy).not.toMatch(/unsafe|http/);
  // The editor serves an extension's files under a name of its own, which never reaches the network.
  expect(
    requests.filter(
      (url) => !/^(?:(?:blob:)?http:\/\/127\.0\.0\.1|data:|https:\/\/[^/]*\.vscode-resource\.)/.test(url),
    ),
  ).toEqual([]);
});

test('a map of 500 topics can be searched and traced, and a name from the code stays text', async () => {
  const name = '<img src=x><script>a</script>';
  const relay = (index: number) => {
    const builds = 'using var producer = new ProducerBuilder<string, string>(new ProducerConfig()).Build();';
    const sends = `${builds} await producer.ProduceAsync("topic-${index + 1}", record.Message);`;
    const loop = consuming(`topic-${index}`, { body: (index % 5 === 4 ? save : sends) + commit });
    return `class Worker${index}(IStore store) { public async Task Run() { ${loop} } }`;
  };
  const services = Array.from({ length: 50 }, (_, first) =>
    service(`service-${first}`, Array.from({ length: 10 }, (_, place) => relay(first + 50 * place)).join('\n')),
  );
  const files = [...services, service('odd', producing(name) + producing('orders.DLT'))].flatMap(
    Object.entries<string>,
  );
  const page = await openPackaged(gitRepository(Object.fromEntries(files)));
  page.setDefaultTimeout(300_000);
  const { map, item, lit } = mapIn(page);
  await page.getByRole('treeitem', { name: 'odd' }).waitFor();
  await runCommand(page, 'Oncewise: Show the Topic Map');
  await map.getByText('Topics: 502 · Consumers: 500').waitFor();
  await screenshot(page, 'topic-map-large');
  expect(await item(name).locator('.title').textContent()).toBe(name);
  expect(await map.locator('svg img, svg script').count()).toBe(0);
  expect(await item('orders.DLT').getAttribute('class')).toContain('dead-letter');

  await map.getByLabel('Search the map').fill('topic-252');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Space');
  await expect
    .poll(async () => (await lit()).filter((title) => title.startsWith('topic')).sort())
    .toEqual([250, 251, 252, 253, 254].map((index) => `topic-${index}`));
  await screenshot(page, 'topic-map-large-trace');
});
