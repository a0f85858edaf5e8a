import { commands } from 'vscode';

/**
 * Ticks a step of "Get started". It goes by a context key, since the editor reports no command that a lens or a quick-fix
 * runs. The tour hears only of a change, and may not have been open the first time.
 */
export async function tick(step: 'hasWalkedThrough' | 'hasFixed'): Promise<void> {
  await commands.executeCommand('setContext', `oncewise.${step}`, false);
  await commands.executeCommand('setContext', `oncewise.${step}`, true);
}
