import { CodeActionKind, type CodeAction, type WorkspaceEdit } from 'vscode-languageserver';
import { changeConfig, type ConfigChange } from '../config/config-text';
import type { CallBehaviour } from '../report/declared-call';
import { shortNameOf } from '../report/declared-handler';
import { contains, type Span } from '../report/span';
import type { Doubt } from '../report/verdict';
import { distinctBy } from '../support/groups';
import { changeConfigCommand } from './protocol';
import type { Snapshot } from './snapshot';

/** Quick-fixes that settle a doubt, by saying in `.oncewise.json` what a call or a wrapper does. Only the user knows which is true. */

const answers: Record<NonNullable<Doubt['call']>['question'], readonly (readonly [CallBehaviour, string])[]> = {
  callback: [
    ['runs-callback', 'runs its callback and waits for it'],
    ['starts-callback', 'starts its callback and returns at once'],
  ],
  wait: [
    ['waits', 'waits for the running work, and passes its failure on'],
    ['observes', 'does not wait, and is no work itself'],
  ],
};

export interface ConfigHost {
  /** The configuration that applies to a file, or the place for a new one. */
  configFileOf(file: string): string;
  readonly changesConfig?: boolean;
}

function editOf(config: string, change: ConfigChange, snapshot: Snapshot): WorkspaceEdit | undefined {
  const before = snapshot.lines.documentOf(config).getText();
  const [uri, newText] = [snapshot.uriOf(config), changeConfig(before, change)];
  const range = snapshot.lines.rangeOf({ file: config, start: 0, end: before.length });
  if (newText === undefined) return undefined;
  return {
    documentChanges: [
      ...(before === '' ? [{ kind: 'create', uri, options: { ignoreIfExists: true } } as const] : []),
      { textDocument: { uri, version: snapshot.versionOf(config) ?? null }, edits: [{ range, newText }] },
    ],
  };
}

function changing(
  title: string,
  file: string,
  change: ConfigChange,
  snapshot: Snapshot,
  host: ConfigHost,
): CodeAction[] {
  if (snapshot.uriOf(file).startsWith('untitled:')) return [];
  const config = host.configFileOf(file);
  const action = { title, kind: CodeActionKind.QuickFix };
  const command = { title, command: changeConfigCommand, arguments: [snapshot.uriOf(config), change] };
  if (host.changesConfig) return [{ ...action, command }];
  const edit = editOf(config, change, snapshot);
  return edit ? [{ ...action, edit }] : [];
}

/** They are offered on the call itself, on the consumer whose mode it hides, and on a line that says "not analysed". */
export function doubtActionsAt(selection: Span, snapshot: Snapshot, host: ConfigHost): CodeAction[] {
  const { verdicts, unanalysed, unread } = snapshot.analysis;
  const lineOf = ({ file, start }: Span) => snapshot.lines.lineOf(file, start);
  const isHere = (at: Span) =>
    contains(at, selection) || (at.file === selection.file && lineOf(at) === lineOf(selection));
  const doubts = verdicts.flatMap((verdict) =>
    verdict.doubts.filter(({ at }) => [at, verdict.at, verdict.lensAt].some(isHere)),
  );
  const forCalls = doubts.flatMap(({ at, call }) =>
    (call ? answers[call.question] : []).flatMap(([does, words]) => {
      const entry = { match: call?.name ?? '', does };
      return changing(`Declare that ${entry.match} ${words}`, at.file, { kind: 'call', entry }, snapshot, host);
    }),
  );
  const forHandlers = [...unanalysed, ...unread].flatMap(({ at, entry }) =>
    entry && isHere(at)
      ? changing(
          `Start a handlers entry for ${shortNameOf(entry)} in .oncewise.json`,
          at.file,
          { kind: 'handler', entry },
          snapshot,
          host,
        )
      : [],
  );
  return distinctBy([...forCalls, ...forHandlers], ({ title }) => title);
}
