// Runs inside VS Code's extension host, on the workspace that api.test.ts lays out. The steps build on each other.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { OncewiseApi } from '../../client/src/extension';
import type { CheckResult } from '../../server/src/lsp/protocol';
import { losingWorker, settings, workLine } from '../cli/samples';
import { flags, large, switched } from '../engine/large-application';

const losing = 'At-most-once at best · loses a record on a crash or when SaveAsync fails';
const safe = 'At-least-once';

function uriOf(name: string): vscode.Uri {
  const folder = vscode.workspace.workspaceFolders?.[0];
  assert.ok(folder);
  return vscode.Uri.joinPath(folder.uri, name);
}

const show = async (name: string) => (await vscode.window.showTextDocument(uriOf(name), { preview: false })).document;

/** Repeats a check until it holds, since the editor and the server settle in their own time. */
async function eventually<Result>(check: () => Result | Promise<Result>): Promise<Result> {
  for (let triesLeft = 900; ; triesLeft--) {
    try {
      return await check();
    } catch (error) {
      if (triesLeft === 0) throw error;
      await pause(100);
    }
  }
}

async function lensesOf({ uri }: vscode.TextDocument): Promise<(string | undefined)[]> {
  const lenses = await vscode.commands.executeCommand<vscode.CodeLens[]>('vscode.executeCodeLensProvider', uri);
  return lenses.map((lens) => lens.command?.title);
}

const expectLens = (document: vscode.TextDocument, title: string) =>
  eventually(async () => assert.deepEqual(await lensesOf(document), [title]));

const findingOf = (rule: string) =>
  eventually(() => {
    const found = vscode.languages
      .getDiagnostics()
      .flatMap(([uri, diagnostics]) => diagnostics.map((diagnostic) => ({ uri, diagnostic })))
      .find(({ diagnostic: { code } }) => typeof code === 'object' && code.value === rule);
    assert.ok(found, `${rule} is not shown with a link`);
    return found;
  });

const execute = <Result>({ command, arguments: args = [] }: vscode.Command) =>
  vscode.commands.executeCommand<Result>(command, ...(args as unknown[]));

async function firstFixOf(rule: string): Promise<vscode.Command> {
  const { uri, diagnostic } = await findingOf(rule);
  await vscode.window.showTextDocument(uri, { preview: false });
  // The editor cancels this request when another extension registers a provider meanwhile.
  return eventually(async () => {
    const [fix] = await vscode.commands.executeCommand<vscode.CodeAction[]>(
      'vscode.executeCodeActionProvider',
      uri,
      diagnostic.range,
      vscode.CodeActionKind.QuickFix.value,
    );
    assert.ok(fix?.command);
    return fix.command;
  });
}

const applyFirstFix = async (rule: string) => assert.equal(await execute(await firstFixOf(rule)), true);

/** The editor starts to watch the disk some time after it starts, and misses what changes before then. */
async function untilDiskIsWatched(): Promise<void> {
  const watcher = vscode.workspace.createFileSystemWatcher('**/probe-*');
  let isWatched = false;
  let probes = 0;
  watcher.onDidCreate(() => (isWatched = true));
  await eventually(async () => {
    // Not through the editor's API, which would report the change itself.
    await writeFile(uriOf(`configured/probe-${probes++}`).fsPath, '');
    assert.ok(isWatched);
  });
  watcher.dispose();
}

/** The language server is a child of the extension host, in which this suite runs. */
const serverProcessId = () =>
  Number(execFileSync('pgrep', ['-P', String(process.pid), '-f', 'cli\\.js lsp'], { encoding: 'utf8' }));

const steps: Record<string, () => Promise<void>> = {
  async 'starts no server for code without Kafka'() {
    await show('Plain.cs');
    const api = await vscode.extensions.getExtension<OncewiseApi>('oncewise.oncewise')?.activate();
    assert.equal(api?.hasStartedServer(), false);
  },

  async 'shows the verdict, and the finding with its trace'() {
    await expectLens(await show('losing/Worker.cs'), losing);
    const { diagnostic } = await findingOf('unawaited-handler');
    assert.equal(diagnostic.severity, vscode.DiagnosticSeverity.Error);
    assert.ok(diagnostic.relatedInformation?.length);
  },

  async 'lets a hover run only the command that opens the lesson'() {
    const { uri, diagnostic } = await findingOf('unawaited-handler');
    const [hover] = await vscode.commands.executeCommand<vscode.Hover[]>(
      'vscode.executeHoverProvider',
      uri,
      diagnostic.range.start,
    );
    const content = hover?.contents[0];
    assert.ok(content instanceof vscode.MarkdownString);
    assert.match(content.value, /\(command:oncewise\.openLesson\?/);
    assert.deepEqual(content.isTrusted, { enabledCommands: ['oncewise.openLesson'] });
  },

  async 'refuses a fix that was made for older text'() {
    const fix = await firstFixOf('unawaited-handler');
    const worker = await show('losing/Worker.cs');
    const edit = new vscode.WorkspaceEdit();
    edit.insert(worker.uri, new vscode.Position(0, 0), '\n');
    assert.ok(await vscode.workspace.applyEdit(edit));
    assert.equal(await execute(fix), false);
    assert.equal(worker.getText(), `\n${losingWorker}`);
    await eventually(async () =>
      assert.equal((await findingOf('unawaited-handler')).diagnostic.range.start.line, workLine),
    );
  },

  async 'turns the verdict with the quick-fix'() {
    await applyFirstFix('unawaited-handler');
    await expectLens(await show('losing/Worker.cs'), safe);
  },

  async 'follows a settings file that changes on disk'() {
    const worker = await show('configured/Worker.cs');
    await findingOf('store-offset-throws');
    await untilDiskIsWatched();
    const write = (autoStore: boolean) => writeFile(uriOf('configured/appsettings.json').fsPath, settings(autoStore));
    await write(false);
    await expectLens(worker, safe);
    await write(true);
    await expectLens(worker, 'No guarantee · loses a record on a crash');
  },

  async 'fixes a setting in another file'() {
    await applyFirstFix('store-offset-throws');
    await expectLens(await show('configured/Worker.cs'), safe);
  },

  async 'checks an untitled document'() {
    await expectLens(await vscode.workspace.openTextDocument({ language: 'csharp', content: losingWorker }), losing);
  },

  async 'warns of an unsaved rename in a schema, and adds the alias'() {
    const schema = await show('order.avsc');
    assert.equal(schema.languageId, 'avro');
    const edit = new vscode.WorkspaceEdit();
    edit.insert(schema.uri, schema.positionAt(schema.getText().indexOf('total"') + 'total'.length), '_amount');
    edit.insert(schema.uri, schema.positionAt(schema.getText().indexOf('"long"') + '"long"'.length), ', "default": 0');
    assert.ok(await vscode.workspace.applyEdit(edit));
    assert.match((await findingOf('rename-with-default')).diagnostic.message, /read as 0/);
    await expectLens(schema, 'Accepted under BACKWARD · deploy consumers first · against main');
    await applyFirstFix('rename-with-default');
    assert.match(schema.getText(), /"aliases": \["total"\]/);
    const warnings = () =>
      vscode.languages
        .getDiagnostics(schema.uri)
        .filter(({ severity }) => severity === vscode.DiagnosticSeverity.Warning);
    await eventually(() => assert.deepEqual(warnings(), []));
  },

  async 'serves a schema that has another language id'() {
    const schema = await vscode.languages.setTextDocumentLanguage(await show('order.avsc'), 'plaintext');
    await eventually(async () => {
      const position = schema.positionAt(schema.getText().indexOf('long'));
      const { items } = await vscode.commands.executeCommand<vscode.CompletionList>(
        'vscode.executeCompletionItemProvider',
        schema.uri,
        position,
      );
      assert.ok(items.some(({ label }) => label === 'double'));
    });
  },

  async 'names a slip in a schema once, and sees a rename that makes a field optional'() {
    const schema = await show('address.avsc');
    async function expectFaults(text: string, message: RegExp): Promise<void> {
      const edit = new vscode.WorkspaceEdit();
      edit.replace(schema.uri, new vscode.Range(0, 0, schema.lineCount, 0), text);
      assert.ok(await vscode.workspace.applyEdit(edit));
      const faults = () =>
        vscode.languages
          .getDiagnostics(schema.uri)
          .filter(({ severity }) => severity <= vscode.DiagnosticSeverity.Warning);
      await eventually(() =>
        assert.match(
          faults()
            .map((each) => `${vscode.DiagnosticSeverity[each.severity]}: ${each.message}`)
            .join('\n'),
          message,
        ),
      );
    }
    const sound = schema.getText();
    await expectFaults(sound.replace(/\](\s*\}\s*)$/, '$1'), /^Error: The \[ on line 5 is never closed.*$/);
    await expectFaults(sound.replace('"string" },', '"string",'), /^Error: The \{ on line 6 is never closed.*$/);
    await expectFaults(sound.replace('"string" },', '},'), /^Error: The key "type" has no value.$/);
    await expectFaults(sound.replace('"record"', '"RECORD"'), /^Error: .* write "record".$/);
    const renamed = sound.replace('"town", "type": "string"', '"city", "type": ["null", "string"], "default": null');
    await expectFaults(renamed, /^Warning: 'town' seems renamed to 'city'.*$/);
    await applyFirstFix('rename-with-default');
    assert.match(schema.getText(), /"aliases": \["town"\]/);
  },

  async 'checks the whole workspace'() {
    const result = await vscode.commands.executeCommand<CheckResult>('oncewise.checkWorkspace');
    assert.match(result.summary, /3 consumers, 2 schemas, 1 error/);
    await eventually(() => assert.notDeepEqual(vscode.languages.getDiagnostics(uriOf('unopened/Worker.cs')), []));
  },

  async 'restarts a server that has died, with the unsaved text'() {
    if (process.platform === 'win32') return;
    const dead = serverProcessId();
    assert.ok(dead > 0);
    process.kill(dead, 'SIGKILL');
    await eventually(() => assert.notEqual(serverProcessId(), dead));
    // The fix that made it safe was never saved.
    await expectLens(await show('losing/Worker.cs'), safe);
  },

  async 'catches up with what an edit changes elsewhere in a large application'() {
    for (const [name, text] of Object.entries(large(switched)))
      await vscode.workspace.fs.writeFile(uriOf(`large/${name}`), Buffer.from(text));
    const worker = await show('large/Worker.cs');
    await expectLens(worker, safe);
    const constants = await show('large/Flags.cs');
    const edit = new vscode.WorkspaceEdit();
    edit.replace(constants.uri, constants.lineAt(0).range, flags(false));
    assert.ok(await vscode.workspace.applyEdit(edit));
    await expectLens(worker, losing);
  },

  async 'opens the lesson in the preview, and again in the same tab'() {
    const tabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs.map((tab) => tab.label));
    const previews = () => tabs().filter((label) => label.includes('.md'));
    for (const page of ['README.md', 'offsets.md', 'modes.md']) {
      await vscode.commands.executeCommand('oncewise.openLesson', page);
      await eventually(() => assert.deepEqual(previews(), [`Preview ${page}`]));
      assert.equal(vscode.window.tabGroups.all.length, 2);
      await eventually(() => assert.equal(vscode.window.tabGroups.activeTabGroup.activeTab?.label, `Preview ${page}`));
    }
    await vscode.commands.executeCommand('workbench.action.joinAllGroups');
    await vscode.commands.executeCommand('oncewise.openLesson', 'failures.md');
    await eventually(() => assert.deepEqual(previews(), ['Preview failures.md']));
    assert.equal(vscode.window.tabGroups.all.length, 1);
  },

  async 'opens the manual in the preview'() {
    await vscode.commands.executeCommand('oncewise.openManual');
    await eventually(() => assert.equal(vscode.window.tabGroups.activeTabGroup.activeTab?.label, 'Preview editor.md'));
  },
};

export async function run(): Promise<void> {
  for (const [name, step] of Object.entries(steps)) {
    try {
      await step();
      console.log(`ok: ${name}`);
    } catch (error) {
      console.log(`FAILED: ${name}\n${String(error)}`);
      throw error;
    }
  }
}
