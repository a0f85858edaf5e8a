import type { ClientChecks, Serializer } from '../../kafka/clients/checks/checks';
import { stepName } from '../../kafka/consumer/verdict';
import { ofKind } from '../../kafka/model/events';
import type { Call } from '../../engine/extension';
import type { TypeRef } from '../../ir/ir';
import { functionsOf, nodesIn } from '../../ir/walk';
import type { ProgramIndex } from '../../index/program-index';
import { lineageOf, objectsOf, type Obj } from '../../engine/values';
import { contains } from '../../report/span';
import type { ApplicationFacts } from '../facts';
import type { Rule } from '../rule';
import { step } from '../wording';
import { confirming, onlyEnqueues } from './sends';

/** The builder is given this serializer on some paths only, so another may be in force. */
function isConditional(index: ProgramIndex, { at }: Call): boolean {
  const module = index.modules.module(at.file);
  return (module ? functionsOf(module) : [])
    .filter((fn) => contains(fn.at, at))
    .flatMap((fn) => nodesIn(fn.body?.()))
    .some((node) => (node.kind === 'if' || node.kind === 'conditional') && contains(node.at, at));
}

const rowOf = ({ serializers }: ClientChecks, { type, decl }: Obj): Serializer | undefined =>
  decl ? undefined : serializers?.find((row) => row.type === type?.name);

function isAsync(index: ProgramIndex, checks: ClientChecks, serializer: Obj): boolean {
  const { type, decl } = serializer;
  const bases = type ? index.ancestors(type, decl).map((each) => each.type.name) : [];
  const { async = '', blocking = '' } = checks.serializerBases ?? {};
  return rowOf(checks, serializer)?.isAsync ?? (bases.includes(async) && !bases.includes(blocking));
}

/** Every base and subtype of the class is in sight, and none has the base that is needed. */
function isPlainClass(index: ProgramIndex, type: TypeRef, file: string, needed: string): boolean {
  const decl = index.resolve(type, file);
  if (decl?.kind !== 'class') return false;
  return [decl, ...index.subtypes(decl.name, decl)]
    .flatMap((each) => index.ancestors({ name: each.name, args: [] }, each))
    .every((ancestor) => ancestor.decl && !ancestor.decl.isPartial && ancestor.type.name !== needed);
}

export const serializerMismatch: Rule<ApplicationFacts> = {
  id: 'serializer-mismatch',
  severity: 'error',
  summary: 'A serializer cannot handle its class, or cannot be used by the send.',
  remedy: 'Use a generated class or a generic record, and send with the call that can wait for the serializer.',
  *check(facts) {
    const { index, eventsOf } = facts.application;
    for (const [{ origin, profile }, events] of eventsOf) {
      const checks = profile.checks;
      for (const part of [origin.parts.keySerializer, origin.parts.valueSerializer]) {
        const [given] = part?.args ?? [];
        // A call that wraps it may be named like one that gives a task.
        const serializer = given?.kind === 'task' ? given.result : given;
        if (!part || serializer?.kind !== 'object' || isConditional(index, part)) continue;
        const at = part.syntax[0]?.value.at ?? part.at;
        // A blocking wrapper does not change which classes the serializer takes.
        const wrapped = objectsOf(serializer.home ? undefined : serializer.inputs?.[0]);
        for (const inner of [...lineageOf(serializer), ...wrapped]) {
          const [row, written] = [rowOf(checks, inner), inner.type?.args[0]];
          if (!row?.needs || !written || !isPlainClass(index, written, at.file, row.needs)) continue;
          yield {
            at,
            message: `${row.type} cannot handle ${written.name}, which does not implement ${row.needs}, so the first record fails; generate the class from its schema, or use a generic record.`,
            timeline: [
              'The code compiles, and the client starts.',
              `The first ${written.name} reaches ${row.type}, which throws.`,
            ],
          };
        }
        if (!isAsync(index, checks, serializer)) continue;
        for (const send of ofKind(events, 'send').filter(onlyEnqueues)) {
          yield {
            at: send.at,
            message: `${stepName(send)} always throws with the asynchronous ${serializer.type?.name ?? 'serializer'}; use the send that can be awaited.`,
            trace: [step({ at }, 'the asynchronous serializer is set here')],
            timeline: [
              'The producer starts.',
              `${stepName(send)} cannot wait for the serializer, and throws for every record.`,
            ],
            fixes: confirming(facts, send),
          };
        }
      }
    }
  },
};
