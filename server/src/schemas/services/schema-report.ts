import { hazardsOf, type SchemaFacts } from '../facts';
import type { LinkedSchema } from '../format';
import { describeBreak, refusalsUnder } from '../judge';
import { compatibilityModes, type CompatibilityMode } from '../settings';
import { listOf, rolloutAdvice } from '../wording';

/** Where the earlier versions came from, or why there are none to be had. */
export type Provenance = { readonly against: string; readonly isShallow: boolean } | { readonly unavailable: string };

export interface SchemaReport<Schema extends LinkedSchema = LinkedSchema> extends SchemaFacts<Schema> {
  readonly provenance: Provenance;
  /** The lens text, such as "Accepted under BACKWARD · deploy consumers first · against main". */
  readonly label: string;
  /** Sentences on what the judgement could not see. */
  readonly caveats: readonly string[];
}

/** An Avro IDL file has a report for each of its events, which are told apart by this. */
export const eventNameOf = ({ file, typeNames }: SchemaReport): string | undefined =>
  file.endsWith('.avdl') ? typeNames[0] : undefined;

const modePromises: Record<CompatibilityMode, string> = {
  BACKWARD: 'new consumers read the latest version',
  BACKWARD_TRANSITIVE: 'new consumers read every version',
  FORWARD: 'consumers on the latest version read new records',
  FORWARD_TRANSITIVE: 'consumers on any version read new records',
  FULL: 'both ways, with the latest version',
  FULL_TRANSITIVE: 'both ways, with every version',
  NONE: 'no check',
};

const mostNamed = 3;

const someOf = (names: readonly string[]): string =>
  listOf(names.length > mostNamed + 1 ? [...names.slice(0, mostNamed), `${names.length - mostNamed} others`] : names);

/** `readBy` names the services that read it. */
export function reportOf<Schema extends LinkedSchema>(
  facts: SchemaFacts<Schema>,
  provenance: Provenance,
  readBy: readonly string[] = [],
): SchemaReport<Schema> {
  const { skipped } = facts;
  const isValid = facts.status !== 'invalid';
  const isPartial = isValid && facts.isPartial;
  const isShallow = 'against' in provenance && provenance.isShallow;
  const label = [
    ...('unavailable' in provenance && isValid
      ? ['Compatibility not checked', provenance.unavailable]
      : outcomeOf(facts)),
    isPartial ? 'unknown types left out' : isValid && facts.problems.length > 0 && 'not valid in every registry',
    'against' in provenance && isValid && `against ${provenance.against}`,
    isValid && readBy.length > 0 && `read by ${someOf(readBy)}`,
    isShallow && 'shallow clone, history incomplete',
  ];
  const caveats = [
    'unavailable' in provenance && `Compatibility was not checked: ${provenance.unavailable}.`,
    isShallow && 'This clone is shallow, so earlier versions may be missing: run "git fetch --unshallow".',
    facts.status !== 'unchanged' &&
      skipped.length > 0 &&
      `The schema does not parse in ${listOf(skipped)}, so that is not counted as a version.`,
  ];
  return {
    ...facts,
    provenance,
    label: label.filter(Boolean).join(' · '),
    caveats: caveats.filter((caveat) => caveat !== false),
  };
}

function outcomeOf(facts: SchemaFacts): string[] {
  const { status, mode, accepted, rollout, previous, format } = facts;
  const isUnparsed = () => [...hazardsOf('schema-invalid', facts)].length > 0;
  switch (status) {
    case 'invalid':
      return [isUnparsed() ? 'No verdict' : 'Refused in every mode', `not valid ${format.name}`];
    case 'first':
      return ['New schema', `later versions must keep ${mode}`];
    case 'unchanged':
      return [`Unchanged from version ${previous?.number}`, mode];
    case 'reverted':
      return ['Accepted as a return to an earlier version', rolloutAdvice[rollout]];
    case 'changed':
      return accepted[mode] ? [`Accepted under ${mode}`, rolloutAdvice[rollout]] : [`Refused under ${mode}`];
  }
}

interface ModeVerdict {
  readonly mode: CompatibilityMode;
  readonly verdict: 'accepted' | 'refused' | 'not checked';
  readonly promise: string;
  /** The first reason, where a change is refused. */
  readonly refusal: string | undefined;
}

export function modeVerdicts(report: SchemaReport): ModeVerdict[] {
  const unrefused = 'unavailable' in report.provenance ? 'not checked' : 'accepted';
  return compatibilityModes.map((mode) => {
    const [refusal] = refusalsUnder(mode, report);
    const verdict = report.accepted[mode] ? unrefused : 'refused';
    return { mode, verdict, promise: modePromises[mode], refusal: refusal && describeBreak(report, refusal) };
  });
}
