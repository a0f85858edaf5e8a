import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { repositoryRoot } from '../cli/build';
import { commit, gitRepository } from '../schemas/git-repository';
import { hover, lensText, openPackaged, openQuickFixes, runCommand, screenshot } from './workbench';

test('a user renames a field, is warned before saving, adds the alias and picks a mode', async () => {
  const folder = gitRepository();
  cpSync(path.join(repositoryRoot, 'examples', 'schemas'), folder, { recursive: true });
  commit(folder);
  const page = await openPackaged(folder);
  const word = (text: string) => page.locator('.view-line span span', { hasText: text }).first();
  const expectLens = (text: string) => expect.poll(() => lensText(page)).toBe(`${text} · against main`);
  async function pickFromLens(choice: RegExp, meanwhile = () => {}): Promise<void> {
    await page.locator('.codelens-decoration a').click();
    const row = page.locator('.quick-input-list .label-name', { hasText: choice });
    await row.waitFor();
    await screenshot(page, 'schema-menu');
    meanwhile();
    await row.click();
  }

  await page.getByRole('treeitem', { name: 'order-placed.avsc' }).dblclick();
  await expectLens('Unchanged from version 1 · BACKWARD');
  await page.keyboard.press('Control+b');
  await word('"total"').dblclick();
  await page.keyboard.type('total_amount');
  await expectLens('Refused under BACKWARD');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.insertText(', "default": 0');
  await expectLens('Accepted under BACKWARD · deploy consumers first');

  await hover(page, page.locator('.squiggly-warning'), 'every old record will then read as 0');
  await screenshot(page, 'schema-rename');
  await hover(page, word('"OrderPlaced"'), 'FULL_TRANSITIVE');
  await screenshot(page, 'schema-modes');

  await page.keyboard.press('Escape');
  await word('"total_amount"').click();
  await openQuickFixes(page, 'Add the alias');
  await page.keyboard.press('Enter');
  await page.locator('.squiggly-warning').waitFor({ state: 'detached' });

  await pickFromLens(/^\s*FULL$/);
  await expectLens('Refused under FULL');
  await expect
    .poll((): unknown => JSON.parse(readFileSync(`${folder}/.oncewise.json`, 'utf8')))
    .toEqual({
      schemas: [{ files: 'order-placed.avsc', compatibility: 'FULL' }],
    });

  await pickFromLens(/Compare with main/);
  await page.locator('.monaco-diff-editor .char-insert').first().waitFor();
  await screenshot(page, 'schema-diff');
  await runCommand(page, 'View: Close Editor');

  // A change on disk while the menu is open is kept.
  const config = `${folder}/.oncewise.json`;
  await pickFromLens(/^\s*FORWARD$/, () => writeFileSync(config, `// Ours\n${readFileSync(config, 'utf8')}`));
  await expect.poll(() => readFileSync(config, 'utf8')).toMatch(/^\/\/ Ours\n[^]*"FORWARD"/);

  // The mode follows a rename.
  await runCommand(page, 'File: Save All');
  await runCommand(page, 'File: Reveal Active File in Explorer View');
  const nameBox = page.locator('.explorer-item input');
  // On a busy machine the editor takes the focus back after the click, and F2 goes to it.
  const beginRename = async () => {
    await page.keyboard.press('Escape');
    await page.getByRole('treeitem', { name: /^order-placed.avsc/ }).click();
    await page.keyboard.press('F2');
    await nameBox.fill('order-made.avsc', { timeout: 5000 });
  };
  await vi.waitFor(beginRename, { timeout: 90_000 });
  await page.keyboard.press('Enter');
  await page.getByRole('tab', { name: /order-made/ }).waitFor();
  await expect.poll(() => readFileSync(config, 'utf8')).toMatch(/^\/\/ Ours\n[^]*"order-made.avsc"/);
  await expect.poll(() => lensText(page)).toMatch(/under FORWARD/);
});
