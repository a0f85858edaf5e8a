import { indented } from '../../../frontends/printing/retries';
import type { FunctionDecl } from '../../../ir/ir';
import { nodesIn } from '../../../ir/walk';
import { SUFFIX, type DeadLetterPhrases } from './phrases';

const HIGH_LEVEL = 'HighLevelProducer';

/** What a handler calls one member of its payload: `payload.message`, or the variable that its pattern declares. */
function memberIn({ params: [payload], body }: FunctionDecl, member: string): string | undefined {
  if (payload?.isRest) return undefined;
  if (payload && !payload.name.includes(' ')) return `${payload.name}.${member}`;
  const declaration = nodesIn(body?.()).find(
    (node) =>
      node.kind === 'declare' &&
      payload &&
      node.at.end <= payload.at.end &&
      nodesIn(node.value).some(
        (read) =>
          (read.kind === 'member' && read.name === member) || (read.kind === 'literal' && read.value === member),
      ),
  );
  return declaration?.kind === 'declare' && !declaration.name.includes(' ') ? declaration.name : undefined;
}

/** For KafkaJS, and for the same interface of Confluent's client. */
export const promiseDeadLetters: DeadLetterPhrases = {
  name: 'deadLetters',
  self: () => 'this.',
  takes: (_, { type, client }) => client !== undefined || type?.name === 'Producer',
  open: ({ consumer: { origin }, text }) => {
    const [, kafka] = /^([^]+?)\s*\.consumer\b/.exec(text(origin.at)) ?? [];
    // Confluent's client refuses a second `connect`, so a new producer could not wait for its first dead letter.
    return kafka && origin.profile.id === 'kafkajs' && !kafka.includes('\n')
      ? {
          type: 'Producer',
          lines: [`${kafka}.producer({ idempotent: true })`],
          close: (name) => `await ${name}.disconnect();`,
        }
      : undefined;
  },
  send: (_, producer, { record, topic }, isNew) => [
    ...(isNew ? [`await ${producer}.connect();`] : []),
    `await ${producer}.send({`,
    `\ttopic: \`\${${topic}}${SUFFIX}\`,`,
    `\tmessages: [{ key: ${record}.key, value: ${record}.value, headers: ${record}.headers }],`,
    '});',
  ],
  forEach: (_, batch, record, lines) => [`for (const ${record} of ${batch}) {`, ...indented(lines), '}'],
  inHandler: ({ text }, handler, element) => {
    const [payload] = handler.params;
    if (element) {
      const batch = memberIn(handler, 'batch');
      return batch ? { record: element, topic: `${batch}.topic`, batch: `${batch}.messages`, intents: [] } : undefined;
    }
    const [record, topic] = [memberIn(handler, 'message'), memberIn(handler, 'topic')];
    if (!record || !payload) return undefined;
    if (topic) return { record, topic, intents: [] };
    // The pattern gets one more name, which must not hide a variable that the handler uses.
    const isTaken = nodesIn(handler.body?.()).some(
      (node) => (node.kind === 'name' || node.kind === 'declare') && node.name === 'topic',
    );
    const [opening] = /^\{\s*/.exec(text(payload.at)) ?? [];
    const start = payload.at.start + (opening?.length ?? 0);
    const added = `${isTaken ? 'topic: sourceTopic' : 'topic'},${opening?.slice(1) || ' '}`;
    return opening && !/:\s*\{/.test(text(payload.at))
      ? {
          record,
          topic: isTaken ? 'sourceTopic' : 'topic',
          intents: [{ to: 'replace', at: { ...payload.at, start, end: start }, text: added }],
        }
      : undefined;
  },
};

/** For node-rdkafka, where only a `HighLevelProducer` reports the delivery of one record to its caller. */
export const callbackDeadLetters: DeadLetterPhrases = {
  name: 'deadLetters',
  self: () => 'this.',
  takes: ({ isAsync, text }, { type, client }) =>
    isAsync &&
    (type?.name === HIGH_LEVEL || (client !== undefined && text(client.origin.at).includes(`${HIGH_LEVEL}(`))),
  send: (_, producer, { record }) => [
    'await new Promise((resolve, reject) => {',
    `\t${producer}.produce(\`\${${record}.topic}${SUFFIX}\`, null, ${record}.value, ${record}.key, Date.now(), ${record}.headers ?? [], (refusal, offset) =>`,
    '\t\trefusal ? reject(refusal) : resolve(offset),',
    '\t);',
    '});',
  ],
};
