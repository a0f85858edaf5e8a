import type { TopicTraits } from '../analysis/code/code-report';
import type { Field } from '../kafka/model/field-reads';
import type { Producer } from '../kafka/producer/producer';
import type { Span } from '../report/span';
import { mayCompact } from './compaction/policy';
import type { Compaction, Neighbour } from './summary';

/** Something that another application does. Both parts are absent where only the configuration says so. */
interface Elsewhere {
  readonly at?: Span;
  readonly service?: string;
}

/** What a rule may ask about the rest of the workspace. Each question is remembered, so ask only what matters. */
export interface Neighbours {
  compaction(topic: string): Compaction | undefined;
  transactionalWrite(topic: string): Elsewhere | undefined;
  /** A producer in another application that has this transactional id. */
  claimOn(transactionalId: string): Elsewhere | undefined;
  /** A send in another application whose record may have no key, and one whose record may have no value. */
  nullKeyWrite(topic: string): Elsewhere | undefined;
  nullValueWrite(topic: string): Elsewhere | undefined;
}

export type Question = keyof Neighbours;

/** A library's producer that nothing here builds claims no id on this application's behalf. */
export const isSeenToRun = (producer: Producer): boolean =>
  producer.opening !== undefined && producer.entryFlowOf(producer.opening)?.isSpeculative === false;

/** A question, with the topic or id that it is about. */
export interface Inquiry {
  readonly question: Question;
  readonly subject: string;
}

/** An id or a call that begins one. The bare word is in most code that has a database. */
const mayTransact =
  /transaction(?:al)?[\s:._-]*id|(?:init|begin|in)_?(?:transaction|txn)|\.transaction\(|TransactSession/i;

const mayProduce = /produce|KafkaTemplate|WriteMessages/i;

/** Only an application with a file that matches can bear on the answer. */
export const signs: Record<Question, RegExp> = {
  compaction: mayCompact,
  transactionalWrite: mayTransact,
  claimOn: mayTransact,
  nullKeyWrite: mayProduce,
  nullValueWrite: mayProduce,
};

/** All that is known of the workspace's topics. The configuration has the last word. */
export class TopicKnowledge {
  constructor(
    private readonly summaries: readonly Neighbour[],
    private readonly configured: Readonly<Record<string, TopicTraits>>,
    private readonly seen: () => readonly Compaction[],
  ) {}

  compactions(): Compaction[] {
    const stated = Object.entries(this.configured).flatMap(([topic, traits]) => (traits.compacted ? { topic } : []));
    return [...this.seen().filter(({ topic }) => this.configured[topic]?.compacted !== false), ...stated];
  }

  neighboursOf(id: string): Neighbours {
    const producers = () =>
      this.summaries.flatMap(({ id: other, service, producers: all }) =>
        other === id ? [] : all.map((producer) => ({ ...producer, service })),
      );
    const nullWrite = (field: Field) => (topic: string) =>
      producers().flatMap(({ sends, service }) =>
        sends.flatMap((send) => (send.topic === topic && send.nulls.includes(field) ? { at: send.at, service } : [])),
      )[0];
    return {
      nullKeyWrite: nullWrite('key'),
      nullValueWrite: nullWrite('value'),
      compaction: (topic) => this.compactions().find((each) => each.topic === topic),
      transactionalWrite: (topic) => {
        const stated = this.configured[topic]?.transactional;
        const [write] = producers().flatMap(({ isTransactional, sends, service }) =>
          sends.flatMap(({ topic: written, at }) => (isTransactional && written === topic ? { at, service } : [])),
        );
        return stated === false ? undefined : (write ?? (stated ? {} : undefined));
      },
      claimOn: (wanted) =>
        producers().flatMap(({ transactionalId, service }) =>
          transactionalId?.value === wanted ? { at: transactionalId.at, service } : [],
        )[0],
    };
  }
}
