import { configNameOf, connectionOf, SUFFIX, type DeadLetterPhrases, type Setting } from './phrases';

/** Types that the client writes by itself. */
const plain = /^(?:string\??|String|byte\[\]\??|int|long|Null|Ignore)$/;

/** The consumer's type arguments as written, if a producer without serializers can write them. */
function typesOf({ consumer: { origin }, text }: Setting): readonly [string, string] | undefined {
  const [, key, value] = /<\s*([^,<>]+?)\s*,\s*([^,<>]+?)\s*>/.exec(text(origin.at)) ?? [];
  const [first, second] = key && value ? [key, value] : origin.typeArgs.map(({ name }) => name);
  const { keySerializer, valueSerializer } = origin.parts;
  return first && second && plain.test(first) && plain.test(second) && !keySerializer && !valueSerializer
    ? [first, second]
    : undefined;
}

const writable = (type: string): string => (type === 'Ignore' ? 'Null' : type);

function configOf(setting: Setting): string | undefined {
  const [name, entries] = [configNameOf(setting), connectionOf(setting)];
  if (entries?.every((entry) => !entry.name.includes('.'))) {
    const copied = entries.map((entry) => `${entry.name} = ${name ? `${name}.${entry.name}` : entry.value}`);
    return `new ProducerConfig { ${[...copied, 'EnableIdempotence = true'].join(', ')} }`;
  }
  return (
    name &&
    `new ProducerConfig(${name}.ToDictionary(entry => entry.Key, entry => entry.Value)) { EnableIdempotence = true }`
  );
}

export const dotnetDeadLetters: DeadLetterPhrases = {
  name: 'deadLetters',
  self: () => '',
  takes: (setting, { type, client }) => {
    const own = (client?.origin.typeArgs ?? type?.args ?? []).map(({ name }) => name).join();
    const isProducer = client !== undefined || type?.name === 'IProducer';
    return (
      isProducer && own !== '' && own === setting.consumer.origin.typeArgs.map(({ name }) => writable(name)).join()
    );
  },
  open: (setting) => {
    const [types, config] = [typesOf(setting)?.map(writable).join(', '), configOf(setting)];
    const { at } = setting.consumer.origin;
    // A producer would need the same handler for its tokens.
    const refreshesTokens = setting.derive({ ...at, start: 0, end: Infinity }, (text) =>
      text.includes('SetOAuthBearerTokenRefreshHandler'),
    );
    if (!types || !config || refreshesTokens) return undefined;
    return {
      type: `IProducer<${types}>`,
      lines: [`new ProducerBuilder<${types}>(`, `\t${config}).Build()`],
      close: (name) => `${name}.Dispose();`,
    };
  },
  send: (setting, producer, { record }) => {
    const [key, value] = typesOf(setting) ?? [];
    const message =
      key === 'Ignore'
        ? `new Message<Null, ${value}> { Value = ${record}.Message.Value, Headers = ${record}.Message.Headers }`
        : `${record}.Message`;
    const call = `${producer}.ProduceAsync($"{${record}.Topic}${SUFFIX}", ${message})`;
    return [setting.isAsync ? `await ${call};` : `${call}.GetAwaiter().GetResult();`];
  },
  recordType: (setting) => {
    const types = typesOf(setting);
    return types && `ConsumeResult<${types.join(', ')}>`;
  },
};
