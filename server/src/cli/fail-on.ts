import { InvalidArgumentError, Option } from 'commander';
import { count } from '../analysis/conclusion';
import type { Analysis } from '../analysis/results';
import type { Severity } from '../report/finding';
import type { Span } from '../report/span';
import { unreadLabel } from '../report/unread';
import { isLosing, unanalysedLabel } from '../report/verdict';
import type { Places } from './places';
import { printable } from './terminal';

/** What gives `check` exit status 1. */

const severities = new Map<string, readonly Severity[]>([
  ['error', ['error']],
  ['warning', ['error', 'warning']],
  ['info', ['error', 'warning', 'info']],
]);

type Gate = (analysis: Analysis) => readonly { readonly at: Span; readonly label: string }[];

const gates = new Map<string, Gate>([
  ['can-lose', ({ verdicts }) => verdicts.filter(({ mode, declared }) => isLosing(mode) && declared !== mode)],
  [
    'unknown',
    ({ verdicts, unanalysed, unread }) => [
      ...verdicts.filter(({ mode }) => mode === 'unknown'),
      ...unanalysed.map(({ at, framework }) => ({ at, label: unanalysedLabel(framework) })),
      ...unread.map((file) => ({ at: file.at, label: unreadLabel(file) })),
    ],
  ],
]);

const choices = [...severities.keys(), ...gates.keys()];

function parseList(text: string): string[] {
  const words = text.split(',').map((word) => word.trim());
  if (words.every((word) => choices.includes(word))) return words;
  throw new InvalidArgumentError(`Allowed choices are ${choices.join(', ')}, separated by commas.`);
}

export const failOnOption = new Option(
  '--fail-on <list>',
  'what gives exit status 1: a least severity (error, warning or info), can-lose and unknown, separated by commas',
)
  .argParser(parseList)
  .default(['error'], 'error');

/** An error always fails the run, so that adding a gate never lets more through. */
export const failingSeverities = (failOn: readonly string[]): Severity[] => [
  'error',
  ...failOn.flatMap((word) => severities.get(word) ?? []),
];

/** Names what fails each gate, since no finding may say so. Empty if all pass. */
export function gateFailures(failOn: readonly string[], analysis: Analysis, places: Places): string[] {
  return [...new Set(failOn)].flatMap((word) => {
    const failing = gates.get(word)?.(analysis) ?? [];
    const lines = failing.map(({ at, label }) => printable(`  ${places.label(at)} ${label}`));
    return lines.length > 0 ? [`--fail-on ${word} fails in ${count(lines.length, 'place')}:`, ...lines] : [];
  });
}
