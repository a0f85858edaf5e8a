import { pathToFileURL } from 'node:url';
import { version } from '../../../../package.json';
import type { Analysis } from '../../analysis/results';
import type { Fix, Severity } from '../../report/finding';
import type { Span } from '../../report/span';
import { rulesById } from '../../rules/catalog';
import { groupBy } from '../../support/groups';
import { childOf } from '../../workspace/paths';
import type { Places } from '../places';

const levels: Record<Severity | 'off', string> = {
  error: 'error',
  warning: 'warning',
  info: 'note',
  hint: 'note',
  off: 'none',
};

const root = 'SRCROOT';

/** In a SARIF message, `[text](target)` is a link and `{0}` a placeholder. */
const messageOf = (text: string) => ({ text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') });

function physicalLocationOf(span: Span, places: Places) {
  const { file, line, column, endLine, endColumn } = places.of(span);
  return {
    artifactLocation: { uri: file.split('/').map(encodeURIComponent).join('/'), uriBaseId: root },
    region: { startLine: line, startColumn: column, endLine, endColumn },
  };
}

function fixOf({ title, edits }: Fix, places: Places) {
  return {
    description: messageOf(title),
    artifactChanges: [...groupBy(edits, ({ file }) => file).values()].map((inFile) => ({
      artifactLocation: physicalLocationOf(inFile[0], places).artifactLocation,
      replacements: inFile.map((edit) => ({
        deletedRegion: physicalLocationOf(edit, places).region,
        insertedContent: { text: edit.newText },
      })),
    })),
  };
}

export function sarifLog({ findings, problems }: Analysis, places: Places) {
  const locationOf = (span: Span) => ({ physicalLocation: physicalLocationOf(span, places) });
  const rules = [...rulesById.values()].map(({ id, severity, summary, remedy }) => ({
    id,
    shortDescription: { text: summary },
    help: { text: `${remedy} Run "oncewise explain ${id}" for the lesson.` },
    defaultConfiguration: { level: levels[severity], enabled: severity !== 'off' },
  }));
  const results = findings.map(({ rule, severity, message, at, trace, fixes }) => ({
    ruleId: rule,
    level: levels[severity],
    message: messageOf(message),
    locations: [locationOf(at)],
    relatedLocations: trace.map((step, id) => ({ id, ...locationOf(step.at), message: messageOf(step.note) })),
    // A SARIF log is uploaded, and kept.
    fixes: fixes.filter((fix) => !places.quotable?.isCopiedBy(fix, at.file)).map((fix) => fixOf(fix, places)),
  }));
  const invocation = {
    executionSuccessful: problems.every(({ severity }) => severity !== 'error'),
    toolExecutionNotifications: problems.map(({ severity, message, at }) => ({
      level: severity,
      message: messageOf(message),
      locations: [locationOf(at)],
    })),
  };
  const run = {
    tool: { driver: { name: 'Oncewise', version, rules } },
    originalUriBaseIds: { [root]: { uri: pathToFileURL(childOf(places.workingFolder, '')).href } },
    columnKind: 'utf16CodeUnits',
    invocations: [invocation],
    results,
  };
  return { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
}

export const formatSarif = (analysis: Analysis, places: Places): string =>
  `${JSON.stringify(sarifLog(analysis, places), null, 2)}\n`;
