import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { project, retryingWorker } from '../cli/samples';
import {
  editorText,
  exampleShop,
  hover,
  lensText,
  openFile,
  openPackaged,
  openQuickFixes,
  pick,
  runCommand,
  screenshot,
  token,
  webviewOf,
} from './workbench';

test('a user settles a doubt, writes loops from snippets, and reads the lesson in their own language', async () => {
  const folder = exampleShop({
    'retrying/Retrying.csproj': project,
    'retrying/RetryingWorker.cs': retryingWorker,
    'search/go.mod': 'module search\n\ngo 1.22\n\nrequire github.com/twmb/franz-go v1.18.0\n',
    'search/indexer.go': '',
    'search/mailer.go': 'package main\n\n',
    'storefront/src/refunds.ts': '',
  });
  const page = await openPackaged(folder);
  await page.getByRole('button', { name: /Kafka Delivery Section/ }).waitFor();
  await page.keyboard.press('Control+b');
  const line = page.locator('.statusbar-item', { hasText: /^\s*Ln \d+/ });

  await openFile(page, 'RetryingWorker.cs');
  await expect.poll(() => lensText(page)).toBe('Unknown · cannot see when RunAsync runs its callback');
  const doubt = await hover(page, token(page, /^Consume$/), 'RetryingWorker.cs:14');
  await screenshot(page, 'doubt');
  await doubt.getByText('RetryingWorker.cs:14').click();
  await line.getByText('Ln 14').waitFor();
  await token(page, /^RunAsync$/).click();
  await openQuickFixes(page, 'runs its callback and waits');
  await screenshot(page, 'doubt-fix');
  await page.keyboard.press('Enter');
  await expect.poll(() => lensText(page)).toBe('At-least-once');
  const config = `${folder}/.oncewise.json`;
  await expect
    .poll(() => existsSync(config) && readFileSync(config, 'utf8'))
    .toMatch(/"schemas"[^]*"match": "Retry.RunAsync"/);
  await hover(page, token(page, /^Consume$/), 'Taken on trust');
  await screenshot(page, 'trusted');

  const rows = page.locator('.suggest-widget .monaco-list-row .label-name');
  await openFile(page, 'indexer.go');
  await page.keyboard.type('kafka-effectively', { delay: 100 });
  await page.keyboard.press('Control+Space');
  await expect
    .poll(() => rows.allInnerTexts())
    .toEqual(['franz-go', 'sarama', 'confluent-kafka-go'].map((client) => `${client}: kafka-effectively-once`));
  await screenshot(page, 'snippets');
  await page.keyboard.press('Enter');
  await expect.poll(() => lensText(page)).toMatch(/^Effectively-once/);
  await page.keyboard.press('Escape');
  await page.keyboard.press('Control+Home');
  await expect.poll(() => editorText(page)).toMatch(/package main[^]*"github.com\/twmb\/franz-go\/pkg\/kgo"/);

  await openFile(page, 'mailer.go');
  await page.keyboard.press('Control+End');
  await page.keyboard.type('kafka-at-most', { delay: 100 });
  await page.keyboard.press('Control+Space');
  await rows.first().getByText('franz-go').waitFor();
  await page.keyboard.press('Enter');
  await expect.poll(() => lensText(page)).toMatch(/^At-most-once/);
  await page.keyboard.press('Escape');

  await openFile(page, 'refunds.ts');
  await runCommand(page, 'Oncewise: Insert a Safe Pattern');
  await page.getByPlaceholder('What must not happen?').waitFor();
  await screenshot(page, 'safe-pattern');
  await pick(page, 'Losing a record');
  await expect.poll(() => lensText(page)).toBe('At-least-once');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Tab');
  await rows.getByText('payments', { exact: true }).click();
  await expect.poll(() => editorText(page)).toMatch(/import \{ Kafka \} from 'kafkajs';[^]*topics: \['payments'\]/);

  await page.keyboard.press('Escape');
  await page.locator('.view-line', { hasText: 'handle(message)' }).getByText('await', { exact: true }).dblclick();
  await page.keyboard.insertText('void');
  await (
    await hover(page, page.locator('.squiggly-error').last(), 'Remedy')
  )
    .getByText(/^Lesson:/)
    .first()
    .click();
  const firstExample = webviewOf(page).locator('#work-that-nobody-waits-for ~ p', { hasText: 'Wrong' }).first();
  await expect.poll(() => firstExample.innerText()).toBe('✕ Wrong, in TypeScript:');
  await expect.poll(async () => (await firstExample.boundingBox())?.y).toBeLessThan(500);
  await screenshot(page, 'lesson-typescript');
});
