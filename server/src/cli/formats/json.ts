import type { Analysis } from '../../analysis/results';
import { runnersAmong } from '../../analysis/services';
import { isSafe, type TraceStep } from '../../report/finding';
import type { Places } from '../places';
import { fingerprintsOf } from './fingerprints';

function jsonReport(analysis: Analysis, places: Places) {
  const noteOf = ({ at, note }: TraceStep) => ({ ...places.lineOf(at), note });
  const runnersOf = runnersAmong(analysis.summaries);
  const fingerprints = fingerprintsOf(analysis.findings, places);
  return {
    consumers: analysis.verdicts.map((verdict) => ({
      ...places.lineOf(verdict.at),
      service: runnersOf(verdict)[0].service,
      client: verdict.client,
      mode: verdict.mode,
      was: verdict.was?.mode,
      canLose: verdict.canLose,
      canRepeat: verdict.canRepeat,
      drops: verdict.drops,
      losesOn: verdict.losesOn,
      doubts: verdict.doubts.map(noteOf),
      trusted: verdict.trusted.map(noteOf),
      label: verdict.label,
      reason: verdict.reason,
      topics: verdict.topics,
      group: verdict.group,
      instance: verdict.instance,
    })),
    unanalysed: analysis.unanalysed.map(({ at, framework }) => ({ ...places.lineOf(at), framework })),
    unread: analysis.unread.map(({ at, reason }) => ({ ...places.lineOf(at), reason })),
    findings: analysis.findings.map(({ rule, severity, message, at, consumers, trace, timeline, fixes }, index) => ({
      rule,
      severity,
      message,
      fingerprint: fingerprints[index],
      ...places.of(at),
      consumers: consumers.map((consumer) => places.lineOf(consumer)),
      trace: trace.map(noteOf),
      timeline,
      fixes: fixes.map((fix) => ({
        title: fix.title,
        applicability: isSafe(fix) ? 'safe' : 'unsafe',
        edits: fix.edits.map((edit) => ({ ...places.of(edit), newText: edit.newText })),
      })),
    })),
    schemas: analysis.schemas.map(
      ({ at, typeNames, mode, versions, accepted, rollout, status, label, caveats, provenance }) => ({
        file: places.of(at).file,
        name: typeNames[0] ?? null,
        mode,
        versions: versions.length,
        accepted,
        rollout,
        status,
        label,
        caveats,
        against: 'against' in provenance ? provenance.against : null,
      }),
    ),
    problems: analysis.problems.map(({ severity, message, at }) => ({ severity, message, ...places.of(at) })),
  };
}

export type JsonReport = ReturnType<typeof jsonReport>;

export const formatJson = (analysis: Analysis, places: Places): string =>
  `${JSON.stringify(jsonReport(analysis, places), null, 2)}\n`;
