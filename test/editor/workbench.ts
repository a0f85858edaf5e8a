import { cpSync } from 'node:fs';
import path from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { repositoryRoot } from '../cli/build';
import { commit, git } from '../schemas/git-repository';
import { scratch, type Files } from '../workspace/scratch';
import { startCodeServer } from './code-server';

export const screenshot = (page: Page, name: string) =>
  page.screenshot({
    path: path.join(
      repositoryRoot,
      'test-results',
      process.env.MODE === 'older-code-server' ? 'older' : '',
      `${name}.png`,
    ),
    animations: 'disabled',
  });

/** Squiggles lie under the text, so the mouse goes to their place rather than to the element. */
export async function pointAt(page: Page, target: Locator): Promise<void> {
  const box = await target.boundingBox();
  if (!box) throw new Error('The target is not on the screen.');
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 4 });
}

/** Moves onto `target` until the hover shows `text`; a layout change under a resting mouse shows none. */
export async function hover(page: Page, target: Locator, text: string): Promise<Locator> {
  const popup = page.locator('.monaco-hover:visible', { hasText: text });
  await expect
    .poll(async () => {
      await page.mouse.move(0, 0);
      await pointAt(page, target);
      return popup.waitFor({ timeout: 4000 }).then(() => true);
    })
    .toBe(true);
  return popup;
}

export const lensText = async (page: Page): Promise<string> =>
  (await page.locator('.codelens-decoration').allInnerTexts()).join().replace(/\s+/g, ' ').trim();

/** Installs the packaged extension in a fresh editor, and opens a folder there. */
export async function openPackaged(folder: string): Promise<Page> {
  const { address, page } = await startCodeServer({ vsix: path.join(repositoryRoot, 'oncewise.vsix') });
  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail') await screenshot(page, `failed ${task.name.slice(0, 30)}`);
  });
  await page.goto(`http://${address}/?folder=${folder}`);
  return page;
}

/** The palette lists only the commands that there were when it opened, and an extension may still be loading. */
export async function runCommand(page: Page, title: string): Promise<void> {
  const offer = async () => {
    await page.keyboard.press('F1');
    await page.locator('.quick-input-box input').fill(`>${title}`, { timeout: 15_000 });
    await page.locator('.quick-input-list .label-name', { hasText: title }).first().waitFor({ timeout: 15_000 });
    return true;
  };
  await expect.poll(() => offer().catch(() => page.keyboard.press('Escape'))).toBe(true);
  await pick(page, title);
}

/** The editor drops the request if another extension registers a provider meanwhile. */
export async function openQuickFixes(page: Page, text: string): Promise<void> {
  const menu = page.locator('.action-widget', { hasText: text });
  await expect
    .poll(async () => {
      await page.keyboard.press('Control+.');
      return menu.waitFor({ timeout: 15_000 }).then(() => true);
    })
    .toBe(true);
}

/** A repository with the example shop and some more files. */
export function exampleShop(files: Files = {}): string {
  const folder = `${scratch()}/shop`;
  cpSync(path.join(repositoryRoot, 'examples'), folder, {
    recursive: true,
    filter: (file) => !/[\\/](bin|obj)$/.test(file),
  });
  git(folder, 'init', '--quiet', '--initial-branch', 'main');
  commit(folder, files);
  return folder;
}

export const pick = (page: Page, label: string | RegExp) =>
  page.locator('.quick-input-list .label-name', { hasText: label }).first().click();

export async function useTheme(page: Page, name: string, className: string): Promise<void> {
  await runCommand(page, 'Preferences: Color Theme');
  await page.getByPlaceholder(/Select Color Theme/).fill(name);
  await pick(page, name);
  await page.locator(`.monaco-workbench.${className}`).waitFor();
}

/** By its path in the workspace. */
export async function openFile(page: Page, name: string): Promise<void> {
  await runCommand(page, 'Go to File...');
  await page.getByPlaceholder(/Search files by name/).fill(name);
  await pick(page, path.basename(name));
  await page.locator(`.monaco-editor.focused[data-uri$="${name}"]`).waitFor();
}

/** What the active editor has on the screen. */
export const editorText = async (page: Page): Promise<string> =>
  (await page.locator('.editor-group-container.active .view-lines').first().innerText()).replaceAll('\u00a0', ' ');

export const token = (page: Page, text: string | RegExp): Locator =>
  page.locator('.view-line span span', { hasText: text }).first();

/** The page inside the one webview that is open. */
export const webviewOf = (page: Page) => page.frameLocator('iframe.webview').frameLocator('#active-frame');
