import { lettersOf } from '../../schemas/names';
import type { JsonContract, JsonObject, JsonProperty } from '../../topics/summary';
import type { Draft, Rule } from '../rule';
import { mayShareTopic, type HistoryFacts } from './facts';

type Change = Pick<Draft, 'at' | 'message' | 'fixes'>;

interface MachineContext {
  readonly side: JsonContract['side'];
  readonly against: string;
}

function renamed(old: JsonProperty, now: JsonProperty, owner: JsonObject, { side, against }: MachineContext): Change {
  const { naming } = now;
  const harm =
    side === 'written'
      ? `readers of "${old.wireName}" get a default`
      : `records that hold "${old.wireName}" read as a default`;
  const newText = naming && naming.before + JSON.stringify(old.wireName).slice(1, -1) + naming.after;
  return {
    at: now.at,
    message: `${owner.name}.${now.name} travelled as "${old.wireName}" in ${against} and is now "${now.wireName}", so ${harm}; keep the wire name.`,
    fixes: newText ? [{ title: `Keep "${old.wireName}" on the wire`, edits: [{ ...naming.at, newText }] }] : [],
  };
}

/** A reader of fractions takes whole numbers too. */
function stillReads(old: JsonProperty, now: JsonProperty, { side }: MachineContext): boolean {
  const [writer, reader] = side === 'written' ? [now.kind, old.kind] : [old.kind, now.kind];
  return (
    !writer ||
    !reader ||
    writer === reader ||
    (side === 'read' && writer.replace('a whole number', 'a fraction') === reader)
  );
}

function* changesOf(before: JsonObject, now: JsonObject, context: MachineContext): Iterable<Change> {
  const isCaseless = context.side === 'read' && now.ignoresCase === true;
  const asWritten = (name: string) => (isCaseless ? name.toLowerCase() : name);
  const spell = before.isSpellingUnseen || now.isSpellingUnseen ? lettersOf : asWritten;
  const carries = (old: JsonProperty) => (property: JsonProperty) =>
    [property.wireName, ...(context.side === 'read' ? property.aliases : [])].some(
      (name) => spell(name) === spell(old.wireName),
    );
  const gone = before.properties.filter((old) => !now.properties.some(carries(old)));
  const added = new Set(now.properties.filter((each) => !before.properties.some((old) => carries(old)(each))));
  const isOneForOne = gone.length === 1 && added.size === 1;

  for (const [position, old] of before.properties.entries()) {
    const kept = now.properties.find(carries(old));
    const candidates = [...added].filter(({ kind }) => kind === old.kind);
    const successor = kept
      ? undefined
      : (candidates.find(({ name }) => name === old.name) ??
        candidates.find((each) => isOneForOne || each === now.properties[position]));
    if (successor) {
      added.delete(successor);
      yield renamed(old, successor, now, context);
    } else if (kept && !stillReads(old, kept, context)) {
      const harm = context.side === 'written' ? 'its readers' : 'this reader';
      yield {
        at: kept.at,
        message: `${now.name}.${kept.name} was ${old.kind} in ${context.against} and is now ${kept.kind}, so ${harm} can fail on it or misread it; add a new property instead.`,
      };
    } else if (!kept && (context.side === 'written' || isOneForOne)) {
      // A reader that only drops a property no longer needs it.
      const harm = context.side === 'written' ? 'its readers get a default' : 'what took its place reads as a default';
      yield {
        at: now.at,
        message: `${now.name} had "${old.wireName}" in ${context.against} and no longer does, so ${harm}; keep it until both sides have moved.`,
      };
    }
    const nested = (kept ?? successor)?.nested;
    if (old.nested && nested) yield* changesOf(old.nested, nested, context);
  }
}

/** The same class, or the one that it has replaced on its topic. */
function formerOf({ side, shape, topics }: JsonContract, { now, before }: HistoryFacts): JsonContract | undefined {
  const peers = before.contracts.filter((old) => old.side === side && mayShareTopic(old.topics, topics));
  const isGone = (old: JsonContract) => !now.contracts.some((each) => each.shape.name === old.shape.name);
  const replaced = peers.filter((old) => isGone(old) && old.topics.some((topic) => topics.includes(topic)));
  const namesakes = peers.filter((old) => old.shape.name === shape.name);
  const same = namesakes.find((old) => old.shape.at.file === shape.at.file) ?? namesakes[0];
  return same ?? (new Set(replaced.map((old) => old.shape.name)).size === 1 ? replaced[0] : undefined);
}

export const jsonContractChanged: Rule<HistoryFacts> = {
  id: 'json-contract-changed',
  severity: 'warning',
  summary: 'A property of a class that travels as raw JSON is renamed, retyped or removed.',
  remedy: 'Keep the name and the type on the wire, whatever the code calls them.',
  *check(facts) {
    for (const contract of facts.now.contracts) {
      const { side, shape, topics, at, consumers } = contract;
      const former = formerOf(contract, facts);
      const where = topics.length > 0 ? ` on ${topics.join(', ')}` : '';
      for (const change of former ? changesOf(former.shape, shape, { side, against: facts.against }) : []) {
        yield {
          ...change,
          consumers,
          trace: [{ at, note: `${shape.name} is ${side} as raw JSON${where}` }],
          timeline: [
            `This change to ${shape.name} is deployed.`,
            side === 'written'
              ? 'Readers still expect the old shape.'
              : 'The topic still holds records of the old shape.',
            'No registry compares the two, so the value reads as zero or null, or the read fails.',
          ],
        };
      }
    }
  },
};
