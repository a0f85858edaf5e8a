import { effectRows, type EffectTable, type KeySource, type Outgoing } from '../../kafka/effects/table';
import type { Call } from '../../engine/extension';
import { anyOf } from '../../engine/library/table';
import { isNull, objectsOf, type Value } from '../../engine/values';
import { capitalised } from '../../support/casing';

/** What the JDK and Java's common libraries do outside the process. */

const jdbc = '\\w*Statement \\w*Jdbc(Template|Operations|Client) Connection Query createNativeQuery createQuery';
const repositories = '\\w*Repository';
const mongo = 'Mongo(Collection|Template|Operations)';
const redis = '\\w*Redis(Template|Commands)? Jedis\\w* \\w+Operations';
const http = 'Rest(Template|Operations|Client) WebClient (Closeable)?HttpClient';
const caches = '(Loading)?Cache';
const json = 'ObjectMapper JsonMapper Gson JSON JSONObject Jsonb';

const calls = [
  ...effectRows('database', [
    ['change', 'execute(Async)?', 'CqlSession Session', { uses: /datastax|cassandra|clickhouse/ }],
    ['statement', 'execute(Large)?(Update|Batch)? executeQuery update batchUpdate query\\w*', jdbc],
    ['begin', 'beginTransaction begin setAutoCommit'],
    ['commit', 'commit'],
    ['insert', 'persist', 'EntityManager Session'],
    ['overwrite', 'merge remove saveOrUpdate', 'EntityManager Session'],
    ['insert', 'insert(One|Many|All)?', mongo],
    ['overwrite', 'replaceOne delete(One|Many) remove upsert', mongo],
    ['change', 'update(One|Many|First|Multi) findAndModify bulkWrite save', mongo],
    // Spring Data inserts or updates by the entity's id, which the call does not show.
    ['change', 'save(All)?(AndFlush)?', repositories],
    ['overwrite', 'delete\\w*', repositories],
    ['read', '(find|exists|count|get)\\w*', `${repositories} EntityManager ${mongo}`],
  ]),
  ...effectRows('cache', [
    ['increment', 'increment(Score)? decrement h?(incr|decr)(By)? zincrby', redis],
    ['append', '(left|right)Push(All)? [lr]push xadd append', redis],
    ['overwrite', 'h?set(ex)? put(All)? sadd zadd delete del expire', redis],
    ['read', 'h?get hasKey exists isMember sismember', redis],
  ]),
  ...effectRows('mail', [['mail', 'send', '(Java)?MailSender(Impl)? Transport Mailer']]),
  ...effectRows('http', [
    ['post', 'postFor(Object|Entity|Location)'],
    ['overwrite', 'put delete', 'Rest(Template|Operations)'],
    ['change', 'patchForObject', http],
    ['request', 'exchange execute send(Async)?', http],
    ['read', 'getFor(Object|Entity)', http],
  ]),
  ...effectRows('file', [
    ['change', 'write(String)?', 'Files'],
    ['overwrite', 'delete(IfExists)?', 'Files'],
    ['read', 'exists read\\w+', 'Files'],
  ]),
  ...effectRows(undefined, [
    ['recall', 'getIfPresent', caches],
    ['remember', 'put', caches],
    ['forget', 'invalidate', caches],
    ['attach', 'add set', '\\w*Headers headers'],
    ['attach', 'header setHeader addHeader addValue setParameter param'],
    ['recall', 'contains containsKey'],
    ['remember', 'add putIfAbsent put'],
    ['forget', 'remove'],
    ['newId', 'randomUUID'],
    ['toJson', 'writeValueAs(String|Bytes) toJson toJSONString', json],
    ['fromJson', 'readValue fromJson parseObject', json],
    ['retry', 'execute executeSupplier executeRunnable', 'Retry(Template|Operations)?'],
    ['order', 'groupingBy computeIfAbsent partitions lock'],
  ]),
];

/** Key and value come last, after the topic and perhaps a partition and a timestamp. Only headers may follow them. */
function keyAndValueIn(values: readonly Value[], syntax: Call['syntax']): Outgoing {
  const count = Math.min(values.length, 5);
  const written = (index: number) => values[index] && { value: values[index], at: syntax[index]?.value.at };
  const partition = count > 3 ? values[1] : undefined;
  return {
    key: count > 2 ? written(count - 2) : undefined,
    value: written(count - 1),
    isPlaced: partition && !isNull(partition),
  };
}

const outgoing: EffectTable['outgoing'] = ({ name, args, syntax, at }, creationAt) => {
  const [record] = objectsOf(args[0]);
  if (record?.type?.name !== 'ProducerRecord')
    return name === 'send' && args.length > 1 ? { ...keyAndValueIn(args, syntax), builtAt: at } : undefined;
  if (!record.home || !record.inputs || !record.at) return undefined;
  return {
    ...keyAndValueIn(record.inputs, creationAt(record.at) ?? []),
    keyType: record.type.args[0],
    builtAt: record.at,
  };
};

function key({ owner, field, keyType, hasMethod }: KeySource): string | undefined {
  const accessor = [`get${capitalised(field.name)}`, field.name].find(hasMethod);
  const id = accessor && `${owner}.${accessor}()`;
  if (!id || !keyType) return undefined;
  if (field.type?.name.toLowerCase() === keyType.name.toLowerCase()) return id;
  return keyType.name === 'String' ? `String.valueOf(${id})` : undefined;
}

/** `afterCommit` may not throw the checked exceptions of a future's `get`. */
const afterCommit: EffectTable['phrases']['afterCommit'] = ({ statement, calls, uses }) =>
  calls.includes('get') || statement.includes('\n') || !uses.some((used) => used.startsWith('org.springframework.'))
    ? undefined
    : [
        'TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {',
        '\t@Override',
        '\tpublic void afterCommit() {',
        `\t\t${statement}`,
        '\t}',
        '});',
      ];

export const javaEffects: EffectTable = {
  calls,
  ambientTransaction: anyOf(
    'Transactional TransactionTemplate executeWithoutResult \\w*[iI]nTransaction\\w* withTransaction\\w*',
  ),
  uniqueViolation: anyOf(
    '23505 2627 2601 1062 11000 Unique\\w+ Duplicate\\w+ DataIntegrityViolationException \\w*ConstraintViolationException',
  ),
  schemaless: anyOf('Object String JsonNode ObjectNode J(SON|son)(Object|Array|Element) (Hash|LinkedHash)?Map'),
  registry: anyOf('getLatestSchemaMetadata getSchemaById getSchemaMetadata testCompatibility'),
  nulls: {
    refusers: anyOf('readValue readTree parse(From|Int|Long|Double) fromString String ByteArrayInputStream'),
    failure: anyOf('NullPointerException'),
    skip: (value, jump) => [`if (${value} == null) {`, `\t${jump};`, '}'],
    passOn: (value, rest) => `(${value} == null ? null : ${value}${rest})`,
  },
  outgoing,
  phrases: {
    declare: (name, value) => `var ${name} = ${value};`,
    key,
    afterCommit,
  },
};
