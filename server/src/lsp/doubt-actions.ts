import { CodeActionKind, type CodeAction, type WorkspaceEdit } from 'vscode-languageserver';
import { changeConfig, type ConfigChange } from '../config/config-text';
import type { CallBehaviour } from '../report/declared-call';
import { contains, type Span } from '../report/span';
import type { Doubt } from '../report/verdict';
import { distinctBy } from '../support/groups';
import { changeConfigCommand } from './protocol';
import type { Snapshot } from './snapshot';

/** Quick-fixes that settle a doubt, by saying in `.oncewise.json` what a call does. Only the user knows which is true. */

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

/** They are offered on the call itself, and on the consumer whose mode it hides. */
export function doubtActionsAt(selection: Span, snapshot: Snapshot, host: ConfigHost): CodeAction[] {
  const lineOf = ({ file, start }: Span) => snapshot.lines.lineOf(file, start);
  const isHere = (at: Span) =>
    contains(at, selection) || (at.file === selection.file && lineOf(at) === lineOf(selection));
  const doubts = snapshot.analysis.verdicts.flatMap((verdict) =>
    verdict.doubts.filter(({ at }) => [at, verdict.at, verdict.lensAt].some(isHere)),
  );
  const actions = doubts.flatMap(({ at, call }) =>
    (call && !snapshot.uriOf(at.file).startsWith('untitled:') ? answers[call.question] : []).flatMap(
      ([does, words]): CodeAction[] => {
        const config = host.configFileOf(at.file);
        const change = { kind: 'call', entry: { match: call?.name ?? '', does } } as const;
        const action = { title: `Declare that ${change.entry.match} ${words}`, kind: CodeActionKind.QuickFix };
        if (host.changesConfig)
          return [
            {
              ...action,
              command: {
                title: action.title,
                command: changeConfigCommand,
                arguments: [snapshot.uriOf(config), change],
              },
            },
          ];
        const edit = editOf(config, change, snapshot);
        return edit ? [{ ...action, edit }] : [];
      },
    ),
  );
  return distinctBy(actions, ({ title }) => title);
}
