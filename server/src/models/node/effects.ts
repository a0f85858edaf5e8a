import { recordInMembers } from '../../kafka/effects/contents';
import { effectRows, type EffectTable } from '../../kafka/effects/table';
import { anyOf } from '../../engine/library/table';
import { isNull, objectsOf, primitiveOf } from '../../engine/values';
import { collectionIn } from '../../engine/contents';

/** What Node's common packages do outside the process. */

const models = 'model define getRepository Repository \\w*Model PrismaClient PrismaService prisma knex Knex';
const redis = '\\w*[rR]edis\\w*';
const http = 'axios got ky superagent undici HttpService AxiosInstance';
const files = '(node:)?fs promises fs-extra';
const memoryCaches = 'NodeCache LRU(Cache)? QuickLRU TTLCache';

const calls = [
  ...effectRows('database', [
    // An insert overwrites in one of these, and may be merged away in the other.
    ['change', 'execute insert', '', { uses: /cassandra|clickhouse/ }],
    ['statement', 'query execute exec run raw none one unsafe \\$(execute|query)Raw(Unsafe)?'],
    ['begin', '(begin|start)Transaction'],
    ['commit', 'commit(Transaction)?'],
    ['insert', 'insert(One|Many)'],
    ['insert', 'create(Many)? bulkCreate insert', models],
    ['overwrite', 'replaceOne delete(One|Many) find(One|ById)And(Replace|Delete) upsert'],
    ['overwrite', 'delete destroy findOrCreate', models],
    ['increment', '(in|de)crement', models],
    ['change', 'update(One|Many) find(One|ById)AndUpdate bulkWrite'],
    ['change', 'update save', models],
    ['read', 'find(One|ById|ByPk|Unique|First|Many|All)(By)? countDocuments'],
    ['read', 'find count exists', models],
  ]),
  ...effectRows('cache', [
    ['increment', '(h|z)?([iI]n|de)cr([bB]y([fF]loat)?)?', redis],
    ['append', '[lr][pP]ush x[aA]dd append', redis],
    ['overwrite', 'set(ex|Ex|nx|NX)? hm?[sS]et [sz][aA]dd del expire h[dD]el s[rR]em', redis],
    ['read', 'get h[gG]et([aA]ll)? exists s[iI]s[mM]ember', redis],
  ]),
  ...effectRows('mail', [
    ['mail', 'sendMail'],
    ['mail', 'send\\w*', 'mail MailService MailerService Resend SES(v2)?(Client)?'],
  ]),
  ...effectRows('http', [
    ['post', 'post', http],
    ['overwrite', 'put delete', http],
    ['change', 'patch', http],
    ['read', 'get head', http],
    ['request', 'fetch axios got'],
    ['request', 'request', http],
    ['read', 'json text arrayBuffer', 'fetch'],
  ]),
  ...effectRows('file', [
    ['append', 'appendFile(Sync)?', files],
    ['overwrite', '(writeFile|unlink|rm|mkdir)(Sync)?', files],
    ['read', '(readFile|exists|access|stat)(Sync)?', files],
  ]),
  ...effectRows(undefined, [
    ['recall', 'has get', memoryCaches],
    ['remember', 'set', memoryCaches],
    ['forget', 'del delete', memoryCaches],
    ['attach', 'set append', '[hH]eaders'],
    ['recall', 'has includes'],
    ['remember', 'add set push'],
    ['forget', 'delete'],
    ['newId', 'randomUUID uuid([vV][47])? nanoid ulid cuid'],
    ['newId', 'v[47]', 'uuid'],
    ['toJson', 'stringify', 'JSON'],
    ['fromJson', 'parse', 'JSON'],
    ['retry', 'retry pRetry backOff promiseRetry asyncRetry'],
    ['order', 'groupBy runExclusive acquire lock'],
  ]),
];

export const javascriptEffects: EffectTable = {
  calls,
  ambientTransaction: anyOf('\\$?transaction tx begin \\w*[iI]nTransaction withTransaction\\w* [tT]ransactional'),
  uniqueViolation: anyOf('23505 1062 11000 E11000 P2002 ER_DUP_ENTRY \\w*(Unique|Duplicate)\\w*'),
  schemaless: anyOf('unknown Record Object Array Map'),
  registry: anyOf('encode decode register getLatestSchemaId getRegistryId'),
  nulls: {
    skip: (value, jump) => [`if (${value} === null) {`, `\t${jump};`, '}'],
    passOn: (value, rest) => `${value}?${rest}`,
  },
  outgoing: ({ args: [, messages] }) => {
    const message = collectionIn(messages)?.collection.element ?? messages;
    const record = recordInMembers(message, 'key', 'value');
    const partition = objectsOf(message)[0]?.fields.get('partition')?.read();
    return record && { ...record, isPlaced: !!partition && !isNull(partition) && primitiveOf(partition) !== -1 };
  },
  phrases: {
    declare: (name, value) => `const ${name} = ${value};`,
    key: ({ owner, field }) => `String(${owner}.${field.name})`,
  },
};
