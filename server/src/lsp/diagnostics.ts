import { isDeepStrictEqual } from 'node:util';
import { DiagnosticSeverity, type Diagnostic, type PublishDiagnosticsParams } from 'vscode-languageserver';
import type { Finding, Severity } from '../report/finding';
import { getOrInsert } from '../support/memo';
import type { LessonLinks } from './lesson-links';
import type { Snapshot } from './snapshot';

const severities: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

function plainDiagnostic(
  { at, severity, message }: Pick<Finding, 'at' | 'severity' | 'message'>,
  snapshot: Snapshot,
): Diagnostic {
  return { range: snapshot.lines.rangeOf(at), severity: severities[severity], source: 'oncewise', message };
}

export function diagnosticOf(finding: Finding, snapshot: Snapshot, links: LessonLinks): Diagnostic {
  const section = links.lesson.forRule(finding.rule);
  return {
    ...plainDiagnostic(finding, snapshot),
    code: finding.rule,
    codeDescription: section && { href: links.diagnosticHref(section, finding.at.file) },
    relatedInformation: finding.trace.map(({ at, note }) => ({ location: snapshot.locationOf(at), message: note })),
  };
}

/** One entry for each file that was checked, or that has something to show. */
export function diagnosticsIn(snapshot: Snapshot, links: LessonLinks): PublishDiagnosticsParams[] {
  const updates = new Map<string, PublishDiagnosticsParams>();
  const updateOf = (file: string) =>
    getOrInsert(updates, snapshot.uriOf(file), (uri) => ({ uri, version: snapshot.versionOf(file), diagnostics: [] }));

  const { checked, findings, problems } = snapshot.analysis;
  checked.forEach(updateOf);
  for (const finding of findings) updateOf(finding.at.file).diagnostics.push(diagnosticOf(finding, snapshot, links));
  for (const problem of problems) updateOf(problem.at.file).diagnostics.push(plainDiagnostic(problem, snapshot));
  for (const { at, reason } of snapshot.analysis.unread.filter(({ isSyntaxError }) => !isSyntaxError))
    updateOf(at.file).diagnostics.push(
      plainDiagnostic({ at, severity: 'info', message: `Not analysed. ${reason}` }, snapshot),
    );
  return [...updates.values()];
}

/** Joins what the open documents and a check of the workspace have found, and clears what is left of neither. */
export class DiagnosticsTracker {
  private shown = new Map<string, PublishDiagnosticsParams>();

  /** `scanned` lags behind the typing, so it counts only for files that `own` does not speak of. */
  updatesFor(
    own: readonly PublishDiagnosticsParams[],
    scanned: readonly PublishDiagnosticsParams[],
  ): PublishDiagnosticsParams[] {
    // Publishing the same again would close an open quick-fix menu.
    const before = this.shown;
    this.shown = new Map([...scanned, ...own].map((update) => [update.uri, update]));
    const cleared = [...before.keys()].filter((uri) => !this.shown.has(uri)).map((uri) => ({ uri, diagnostics: [] }));
    return [
      ...cleared,
      ...[...this.shown.values()].filter((update) => !isDeepStrictEqual(before.get(update.uri), update)),
    ];
  }
}
