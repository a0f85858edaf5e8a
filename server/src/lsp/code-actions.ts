import { CodeActionKind, type CodeAction, type WorkspaceEdit } from 'vscode-languageserver';
import type { Subject } from '../analysis/fixing/objections';
import { isSafe, type Fix } from '../report/finding';
import { contains, type Span } from '../report/span';
import { distinctBy, groupBy } from '../support/groups';
import { getOrInsert, memoizeWeak } from '../support/memo';
import { diagnosticOf } from './diagnostics';
import { disableFixes } from './disable-fixes';
import { doubtActionsAt, type ConfigHost } from './doubt-actions';
import { fingerprintOf } from './fingerprint';
import { fixOfAll, type Prover } from './fix-all-action';
import type { LessonLinks } from './lesson-links';
import { applyFixCommand, type GuardedFix } from './protocol';
import type { Snapshot } from './snapshot';

const { QuickFix, RefactorRewrite, SourceFixAll } = CodeActionKind;
const fixAllKind = `${SourceFixAll}.oncewise`;

export const codeActionKinds = [QuickFix, RefactorRewrite, fixAllKind];

const isAmong = (kind: string, wanted: readonly string[]) => wanted.some((it) => `${kind}.`.startsWith(`${it}.`));

const touches = (a: Span, b: Span): boolean => a.file === b.file && a.start <= b.end && b.start <= a.end;

/** Each open document's edits carry the version that they were made for. */
function workspaceEditOf({ edits }: Fix, snapshot: Snapshot): WorkspaceEdit {
  return {
    documentChanges: [...groupBy(edits, (edit) => edit.file)].map(([file, inFile]) => ({
      textDocument: { uri: snapshot.uriOf(file), version: snapshot.versionOf(file) ?? null },
      edits: inFile.map((edit) => ({ range: snapshot.lines.rangeOf(edit), newText: edit.newText })),
    })),
  };
}

/** The file in which a fix is offered counts too: a change there may have made a fix elsewhere wrong. */
function guarded(fix: Fix, origin: string, snapshot: Snapshot): GuardedFix {
  const files = [origin, ...fix.edits.map(({ file }) => file)];
  const entryOf = (file: string) =>
    [snapshot.uriOf(file), fingerprintOf(snapshot.lines.documentOf(file).getText())] as const;
  return { edit: workspaceEditOf(fix, snapshot), fingerprints: Object.fromEntries([...new Set(files)].map(entryOf)) };
}

/** What a request for code actions is answered with, beside the snapshot. */
export interface ActionContext {
  readonly only: readonly string[] | undefined;
  readonly links: LessonLinks;
  readonly prover: Prover;
  readonly guardsFixes?: boolean;
  readonly config?: ConfigHost;
}

/** The files that the code actions at a selection may edit. Empty where there are none. */
export function filesEditedFrom(selection: Span, { analysis }: Snapshot): string[] {
  const findings = analysis.findings.filter(({ at }) => touches(at, selection));
  const verdicts = analysis.verdicts.filter(
    ({ loop, doubts }) => contains(loop, selection) || doubts.some(({ call }) => call),
  );
  const fixes = [...findings.flatMap(({ fixes }) => fixes), ...verdicts.flatMap((it) => it.refactorings ?? [])];
  const edited = fixes.flatMap(({ edits }) => edits.map(({ file }) => file));
  const isUnread = [...analysis.unanalysed, ...analysis.unread].some(
    ({ at, entry }) => entry && at.file === selection.file,
  );
  return findings.length + verdicts.length > 0 || isUnread ? [selection.file, ...edited] : [];
}

export const asksToFixAll = (only: readonly string[] | undefined): boolean => isAmong(fixAllKind, only ?? []);

/** The editor asks again at every move of the cursor. */
const provenIn = memoizeWeak((_: Snapshot) => new WeakMap<object, Promise<Fix[]>>());

export async function codeActionsAt(
  selection: Span,
  snapshot: Snapshot,
  { only, links, prover, guardsFixes, config }: ActionContext,
): Promise<CodeAction[]> {
  const actionOf = (fix: Fix, kind: string): CodeAction => ({
    title: fix.title,
    kind,
    ...(guardsFixes
      ? { command: { title: fix.title, command: applyFixCommand, arguments: [guarded(fix, selection.file, snapshot)] } }
      : { edit: workspaceEditOf(fix, snapshot) }),
  });
  const isAskedFor = (kind: string) => !only || isAmong(kind, only);
  const proven = (owner: object, subject: Subject, fixes: readonly Fix[]) =>
    fixes.length > 0 ? getOrInsert(provenIn(snapshot), owner, () => prover.proven(subject, fixes)) : [];
  const { findings, verdicts } = snapshot.analysis;
  const [actions, disablings]: [CodeAction[], CodeAction[]] = [[], []];

  for (const finding of isAskedFor(QuickFix) ? findings.filter(({ at }) => touches(at, selection)) : []) {
    const diagnostics = [diagnosticOf(finding, snapshot, links)];
    const fixes = await proven(finding, finding, finding.fixes);
    for (const fix of fixes)
      actions.push({ ...actionOf(fix, QuickFix), diagnostics, isPreferred: fix === fixes.find(isSafe) });
    for (const fix of disableFixes(finding, snapshot.lines))
      disablings.push({ ...actionOf(fix, QuickFix), diagnostics });
  }
  if (config && isAskedFor(QuickFix)) actions.push(...doubtActionsAt(selection, snapshot, config));
  actions.push(...disablings);
  for (const verdict of isAskedFor(RefactorRewrite) ? verdicts.filter(({ loop }) => contains(loop, selection)) : []) {
    const all = verdict.refactorings ?? [];
    // A comment changes no code, so a cursor in a sound loop costs no analysis.
    const [comments, edits] = [all.filter(({ kind }) => kind === 'acceptance'), all.filter(({ promises }) => promises)];
    const fixes = await proven(verdict, { at: verdict.at, consumers: [] }, edits);
    actions.push(...[...fixes, ...comments].map((fix) => actionOf(fix, RefactorRewrite)));
  }
  if (asksToFixAll(only))
    actions.push(...(await fixOfAll(selection.file, snapshot, prover)).map((fix) => actionOf(fix, fixAllKind)));

  // Two findings, or two instances of a loop, can offer the very same change.
  return distinctBy(actions, ({ title, edit, command }) => JSON.stringify([title, edit, command]));
}
