import { commands, Range, Uri, window, workspace, WorkspaceEdit, type Disposable, type FileRenameEvent } from 'vscode';
import { changeConfig, type ConfigChange } from '../../server/src/config/config-text';
import { changeConfigCommand } from '../../server/src/lsp/protocol';
import { decode } from '../../server/src/workspace/disk';
import { configFileName } from '../../server/src/workspace/file-kinds';
import { foldersUpFrom, isWithin, pathBelow } from '../../server/src/workspace/paths';

const textOnDisk = (file: Uri): Thenable<string | undefined> =>
  workspace.fs.readFile(file).then(decode, () => undefined);

/**
 * Applies a change to the text as it is at this moment. It goes through the editor, which keeps the encoding and can undo,
 * unless the disk has newer text than the editor has heard of.
 */
async function tryWriting(config: Uri, change: ConfigChange): Promise<'written' | 'broken' | 'refused'> {
  const saved = await textOnDisk(config);
  const document = saved === undefined ? undefined : await workspace.openTextDocument(config);
  const isInEditor = document !== undefined && (document.isDirty || document.getText() === saved);
  const before = isInEditor ? document.getText() : (saved ?? '');
  const after = changeConfig(before, change);
  if (after === undefined) return 'broken';
  if (after === before) return 'written';
  if (!isInEditor) return workspace.fs.writeFile(config, Buffer.from(after)).then(() => 'written');
  const edit = new WorkspaceEdit();
  edit.replace(config, new Range(0, 0, document.lineCount, 0), after);
  return (await workspace.applyEdit(edit)) && (await document.save()) ? 'written' : 'refused';
}

export async function writeConfig(config: Uri, change: ConfigChange): Promise<void> {
  const outcome = await tryWriting(config, change).catch(() => 'refused');
  if (outcome === 'refused') void window.showErrorMessage(`Could not write ${config.fsPath}.`);
  if (outcome !== 'broken') return;
  await window.showTextDocument(config);
  void window.showErrorMessage('Nothing was saved: mend the JSON in .oncewise.json first.');
}

/** Entries that name a file follow it, so that a schema does not fall back to the default mode. */
async function followMoves({ files }: FileRenameEvent): Promise<void> {
  for (const { oldUri, newUri } of files) {
    const root = workspace.getWorkspaceFolder(oldUri)?.uri.path ?? oldUri.path;
    const shared = foldersUpFrom(oldUri.path).filter(
      (folder) => isWithin(root, folder) && isWithin(folder, newUri.path),
    );
    for (const folder of shared) {
      const config = Uri.joinPath(oldUri.with({ path: folder }), configFileName);
      const change = {
        kind: 'move',
        from: pathBelow(folder, oldUri.path),
        to: pathBelow(folder, newUri.path),
      } as const;
      // A broken configuration has its own squiggles, and a rename is no time to open it.
      await tryWriting(config, change);
    }
  }
}

export const registerConfigChanges = (): Disposable[] => [
  commands.registerCommand(changeConfigCommand, (uri: string, change: ConfigChange) =>
    writeConfig(Uri.parse(uri), change),
  ),
  workspace.onDidRenameFiles(followMoves),
];
