import { commands } from 'vscode';

/**
 * Ticks a step of "Get started". It goes by a context key, since the editor reports no command that a lens or a quick-fix
 * runs. The key goes off again, as the tour never ticks for one that was on before it opened.
 */
export async function tick(step: 'hasWalkedThrough' | 'hasFixed'): Promise<void> {
  await commands.executeCommand('setContext', `oncewise.${step}`, true);
  await commands.executeCommand('setContext', `oncewise.${step}`, false);
}
