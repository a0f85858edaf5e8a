import { effectRows, type EffectTable, type Written } from '../../kafka/effects/table';
import { placeOf } from './arguments';
import type { Call } from '../../engine/extension';
import { anyOf } from '../../engine/library/table';
import { isNull } from '../../engine/values';

/** What Python's common packages do outside the process. */

const sessions = 'sqlalchemy(\\.\\w+)* (Async)?Session (async_)?sessionmaker';
const mongo = '(Async(IOMotor)?)?(Mongo)?Client AsyncIOMotor\\w+ pymongo motor';
const redis = 'redis(\\.\\w+)* (Strict)?Redis aioredis';
const http = 'requests httpx aiohttp (Async)?Client ClientSession';
const json = 'json orjson ujson simplejson';
const memoryCaches = '(TTL|LRU|LFU)Cache';

const calls = [
  ...effectRows('database', [
    // An insert overwrites in one of these, and may be merged away in the other.
    ['change', 'execute(many|_async)? insert', '', { uses: /cassandra|clickhouse/ }],
    ['statement', 'execute(many|_values|_batch)? fetch(row|val)? scalars? exec_driver_sql'],
    ['save', 'commit flush', sessions],
    ['begin', 'begin begin_nested transaction atomic start_transaction'],
    ['commit', 'commit'],
    ['insert', 'add add_all', sessions, { isDeferred: true }],
    ['overwrite', 'merge delete', sessions, { isDeferred: true }],
    ['read', 'get query filter(_by)? first one_or_none scalar(_one_or_none)? exists count execute', sessions],
    ['insert', 'insert_(one|many)'],
    ['overwrite', 'replace_one delete_(one|many) find_one_and_(replace|delete)'],
    ['change', 'update_(one|many) find_one_and_update bulk_write'],
    ['read', 'find_one count_documents fetchone fetchall'],
    ['read', 'find', mongo],
    ['insert', 'a?create a?bulk_create', 'objects'],
    ['overwrite', 'a?get_or_create a?update_or_create a?delete', 'objects'],
    ['read', 'a?get filter a?exists a?first a?count', 'objects'],
  ]),
  ...effectRows('cache', [
    ['increment', '(h|z)?(incr|decr)(by(float)?)?'],
    ['append', '[lr]push xadd'],
    ['overwrite', 'set setex setnx hset hmset sadd zadd delete expire hdel srem', redis],
    ['read', 'get hget(all)? exists hexists sismember', redis],
  ]),
  ...effectRows('mail', [
    ['mail', 'sendmail send_message', 'SMTP(_SSL)? smtplib'],
    ['mail', 'send', 'aiosmtplib SendGridAPIClient'],
    ['mail', 'send_mail send_mass_mail', 'django(\\.\\w+)*'],
  ]),
  ...effectRows('http', [
    ['post', 'post', http],
    ['overwrite', 'put delete', http],
    ['change', 'patch', http],
    ['request', 'request', http],
    ['read', 'get head', http],
  ]),
  ...effectRows('file', [['overwrite', 'write_(text|bytes) put_object upload_file(obj)?']]),
  ...effectRows(undefined, [
    ['recall', '__contains__ get', memoryCaches],
    ['recall', '__contains__'],
    ['remember', 'add append'],
    ['forget', 'remove discard pop'],
    ['newId', 'uuid[147]'],
    ['toJson', 'dumps', json],
    ['toJson', 'model_dump_json'],
    ['fromJson', 'model_validate_json parse_raw'],
    ['order', 'groupby setdefault acquire'],
  ]),
];

function written(send: Call, name: string, position: number): Written | undefined {
  const place = placeOf(send, name, position);
  const value = send.args[place];
  return value && { value, at: send.syntax[place]?.value.at };
}

export const pythonEffects: EffectTable = {
  calls,
  ambientTransaction: anyOf('atomic transactional'),
  transactionBlock: anyOf('atomic begin transaction start_transaction'),
  uniqueViolation: anyOf('23505 1062 11000 IntegrityError Unique\\w+ Duplicate\\w+'),
  schemaless: anyOf('dict Dict str bytes list List Mapping'),
  registry: anyOf('register_schema get_schema get_latest_version lookup_schema'),
  nulls: {
    refusers: anyOf('loads int float ParseFromString FromString model_validate_json'),
    failure: anyOf('AttributeError TypeError'),
    skip: (value, jump) => [`if ${value} is None:`, `\t${jump}`],
    passOn: (value, rest) => `(None if ${value} is None else ${value}${rest})`,
  },
  outgoing: (send) => {
    if (send.syntax.some((arg) => arg.isNamedSpread)) return undefined;
    const partition = written(send, 'partition', 3);
    return {
      key: written(send, 'key', 2),
      value: written(send, 'value', 1),
      isPlaced: partition && !isNull(partition.value),
    };
  },
  phrases: {
    declare: (name, value) => `${name} = ${value}`,
    // Whether a key must be text or bytes depends on a serializer.
    key: () => undefined,
    afterCommit: ({ statement, opener }) =>
      opener.includes('transaction.atomic') && !statement.includes('\n')
        ? [`transaction.on_commit(lambda: ${statement})`]
        : undefined,
  },
};
