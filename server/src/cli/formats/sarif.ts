import { pathToFileURL } from 'node:url';
import { version } from '../../../../package.json';
import type { Analysis } from '../../analysis/results';
import type { Fix, Severity, TraceStep } from '../../report/finding';
import type { Span } from '../../report/span';
import { rulesById } from '../../rules/catalog';
import { groupBy } from '../../support/groups';
import { childOf } from '../../workspace/paths';
import type { Places } from '../places';
import { fingerprintsOf } from './fingerprints';
import { notJudgedIn } from './not-judged';

const levels: Record<Severity | 'off', string> = {
  error: 'error',
  warning: 'warning',
  info: 'note',
  hint: 'note',
  // GitHub takes no other level, and `enabled` says that the rule is off.
  off: 'note',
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

export function sarifLog(analysis: Analysis, here: Places) {
  const { findings, problems, checked } = analysis;
  const places = here.forHost(checked);
  const fingerprints = fingerprintsOf(findings, places);
  const locationOf = (span: Span) => ({ physicalLocation: physicalLocationOf(span, places) });
  const stepOf = ({ at, note }: TraceStep) => ({ ...locationOf(at), message: messageOf(note) });
  const flowOf = (steps: readonly TraceStep[]) => ({
    threadFlows: [{ locations: steps.map((step) => ({ location: stepOf(step) })) }],
  });
  const rules = [...rulesById.values()].map(({ id, severity, summary, remedy }) => ({
    id,
    shortDescription: { text: summary },
    fullDescription: { text: `${summary} ${remedy}` },
    help: { text: `${remedy} Run "oncewise explain ${id}" for the lesson.` },
    defaultConfiguration: { level: levels[severity], enabled: severity !== 'off' },
  }));
  const results = findings.map(({ rule, severity, message, at, trace, fixes }, index) => ({
    ruleId: rule,
    level: levels[severity],
    message: messageOf(message),
    locations: [locationOf(at)],
    // GitHub reads no other key.
    partialFingerprints: { primaryLocationLineHash: fingerprints[index] },
    relatedLocations: trace.map((step, id) => ({ id, ...stepOf(step) })),
    codeFlows: trace.length > 0 ? [flowOf([...trace, { at, note: message }])] : [],
    // A SARIF log is uploaded, and kept.
    fixes: fixes.filter((fix) => !places.quotable?.isCopiedBy(fix, at.file)).map((fix) => fixOf(fix, places)),
  }));
  const notices = [...problems, ...notJudgedIn(analysis).map((each) => ({ ...each, severity: 'warning' }))];
  const invocation = {
    executionSuccessful: problems.every(({ severity }) => severity !== 'error'),
    toolExecutionNotifications: notices.map(({ severity, message, at }) => ({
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
