import type { DeadLetterPhrases, Setting } from '../../kafka/clients/dead-letters/phrases';
import { isWeak } from '../../kafka/clients/checks/conflicts';
import { ofKind } from '../../kafka/model/events';
import { producersOf } from '../../kafka/producer/producer';
import { isRepeating, type CallContext } from '../../flow/flow';
import type { Intent } from '../../report/intent';
import { nodesIn } from '../../ir/walk';
import { contains, type Span } from '../../report/span';
import { distinctBy } from '../../support/groups';
import type { ConsumerFacts } from '../facts';
import { nameIn } from '../producers/sends';

/** The producer that writes dead letters: one that the function can reach, or else a new one beside the consumer. */

export interface DeadLetterProducer {
  readonly name: string;
  /** The edits that add it; none if the code has it. */
  readonly intents: readonly Intent[];
}

const isPlainName = (text: string | undefined): text is string => text !== undefined && /^[\w$.#]+$/.test(text);

function inReach(
  facts: ConsumerFacts,
  phrases: DeadLetterPhrases,
  setting: Setting,
  callContext: CallContext,
): string | undefined {
  const { application } = facts;
  const { fn } = callContext;
  const producers = producersOf(application).map((producer) => {
    const { configuration, client, events } = producer;
    const isQuick = client.profile.checks.confirmedBy?.some(
      ({ key, unless }) => client.settings.get(key)?.value === unless,
    );
    const isFit =
      !producer.isTransactional &&
      !isQuick &&
      !(isWeak(configuration.value('acks')) && configuration.explicit('acks') !== undefined);
    // A function that is written inside another sees its variables.
    const around = [callContext, ...events.map((event) => event.callContext)].filter(
      (each) => each.fn && fn && contains(each.fn.at, fn.at),
    );
    return { client, isFit, name: around.map((each) => nameIn(facts, producer, each)).find(isPlainName) };
  });
  const self = fn && application.index.modules.derive(fn.at, phrases.self.bind(phrases));
  const declared = [
    ...(fn?.params ?? []).map(({ name, type }) => ({ name, type })),
    ...(self === undefined || fn?.isStatic ? [] : (fn?.owner?.fields ?? [])).map(({ name, type }) => ({
      name: `${self}${name}`,
      type,
    })),
    ...nodesIn(fn?.body?.()).flatMap((node) =>
      node.kind === 'declare' && producers.some(({ name }) => name === node.name) ? node : [],
    ),
  ];
  // A field that the code makes transactional may be used in another method.
  const mayBeUnfit = producers.some(({ isFit, name }) => !isFit && name === undefined);
  const candidates = [
    ...producers.map((each) => ({ ...each, type: declared.find(({ name }) => name === each.name)?.type })),
    ...declared
      .filter(({ name }) => !mayBeUnfit && !producers.some((each) => each.name === name))
      .map((each) => ({ ...each, isFit: true })),
  ];
  return candidates.find((each) => each.isFit && each.name !== undefined && phrases.takes(setting, each))?.name;
}

export function deadLetterProducer(
  facts: ConsumerFacts,
  phrases: DeadLetterPhrases,
  setting: Setting,
  callContext: CallContext,
  usedAt: Span,
): DeadLetterProducer | undefined {
  const {
    consumer: { client, poll, loop, calls },
    application,
  } = facts;
  const { receiver } = setting;
  const known = phrases.needsNoProducer ? receiver : inReach(facts, phrases, setting, callContext);
  if (known !== undefined) return { name: known, intents: [] };
  const opened = phrases.open?.(setting);
  const { at, isBuilt } = client.origin;
  if (!opened || !isPlainName(receiver)) return undefined;
  if (opened.isInLoopFunction) {
    const outermost = loop.around
      .get(poll)
      ?.filter(isRepeating)
      .find((step) => step.callContext === callContext);
    const isInView =
      !opened.needsCreation ||
      (callContext.fn && outermost && contains(callContext.fn.at, at) && at.end <= outermost.at.start);
    return outermost && isInView
      ? { name: phrases.name, intents: [{ to: 'insertBefore', at: outermost.at, lines: opened.lines }] }
      : undefined;
  }

  // `this._consumer` gives `this._deadLetters`.
  const old = receiver.split('.').at(-1) ?? '';
  const own = (/^[_#]*/.exec(old)?.[0] ?? '') + phrases.name;
  const renamed = (text: string) => text.slice(0, -old.length) + own;
  const ends = ofKind(calls, 'close').flatMap(({ at: endAt, call, callContext: { fn } }) => {
    const text = !call.isImplicit && call.receiverAt && application.text(call.receiverAt);
    const line = text && text.split('.').at(-1) === old && endAt.file === at.file && opened.close?.(renamed(text));
    const isDisposed = ofKind(calls, 'close').some((other) => other.call.isImplicit);
    return line && !isDisposed && (fn?.isAsync || !line.startsWith('await '))
      ? { fn, intent: { to: 'insertAfter', at: endAt, lines: [line] } as const }
      : [];
  });
  if (!isBuilt || at.file !== usedAt.file) return undefined;
  return {
    name: renamed(receiver),
    intents: [
      { to: 'declareBeside', at, names: [old, own], type: opened.type, lines: opened.lines, usedAt },
      ...distinctBy(ends.toReversed(), ({ fn }) => fn).map(({ intent }) => intent),
    ],
  };
}
