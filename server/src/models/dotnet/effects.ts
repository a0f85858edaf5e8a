import { recordInMembers } from '../../kafka/effects/contents';
import { effectRows, type EffectTable } from '../../kafka/effects/table';
import { anyOf } from '../../engine/library/table';
import { objectsOf } from '../../engine/values';

/** What .NET's common packages do outside the process. */

const entities = 'DbSet \\w*DbContext I?DbContextFactory';
const commands = 'I?(Db|Sql|Npgsql|MySql|Sqlite|SQLite|Oracle)(Command|Connection|DataSource|Batch)';
const mongo = 'IMongoCollection GetCollection';
const http = 'I?HttpClient I?HttpClientFactory HttpMessageInvoker';
const memoryCaches = 'I?MemoryCache ObjectCache IAppCache';
const json = 'JsonSerializer JsonConvert';
const isDeferred = { isDeferred: true };

const calls = [
  ...effectRows('database', [
    // An insert overwrites in one of these, and may be merged away in the other.
    ['change', 'Execute(NonQuery)?(Async)?', '', { uses: /Cassandra|ClickHouse/ }],
    ['statement', 'Execute(NonQuery|Scalar|Reader)?(Async)?', commands],
    ['statement', 'Execute(NonQuery|Scalar|Reader|Sql\\w*)?(Async)? Query(First|Single)?(OrDefault)?(Async)?'],
    ['save', 'SaveChanges(Async)?'],
    ['begin', '(Begin|Start|Use)Transaction(Async)? Begin(Async)?'],
    ['commit', 'Commit(Transaction)?(Async)?'],
    ['insert', 'Add(Range)?(Async)?', entities, isDeferred],
    ['change', 'Update(Range)? Attach(Range)?', entities, isDeferred],
    ['overwrite', 'Remove(Range)?', entities, isDeferred],
    ['overwrite', 'ExecuteDelete(Async)? Upsert\\w* Bulk(InsertOrUpdate|Merge)(Async)?', entities],
    ['change', 'ExecuteUpdate(Async)? Bulk\\w+', entities],
    [
      'read',
      '(Any|All|Count|LongCount|Find|Contains|ToList|ToArray|(First|Single|Last)(OrDefault)?)(Async)?',
      entities,
    ],
    ['insert', 'Insert(One|Many)(Async)?', mongo],
    ['overwrite', '(ReplaceOne|Delete(One|Many)|FindOneAnd(Replace|Delete))(Async)?', mongo],
    ['change', '(Update(One|Many)|FindOneAndUpdate|BulkWrite)(Async)?', mongo],
    ['read', '(Find|CountDocuments|Any|First(OrDefault)?|ToList)(Async)?', mongo],
  ]),
  ...effectRows('cache', [
    ['increment', '(String|Hash|SortedSet)(In|De)crement(Async)?'],
    ['append', '(List(Left|Right)Push|StreamAdd|StringAppend)(Async)?'],
    ['overwrite', '(StringSet|HashSet|SetAdd|SortedSetAdd|Key(Delete|Expire)|HashDelete|SetRemove)(Async)?'],
    ['read', '(StringGet|HashGet(All)?|KeyExists|HashExists|SetContains)(Async)?'],
    ['overwrite', '(Set(String)?|Remove)(Async)?', 'IDistributedCache'],
    ['read', 'Get(String)?(Async)?', 'IDistributedCache'],
  ]),
  ...effectRows('mail', [
    [
      'mail',
      'Send\\w*',
      '\\w*SmtpClient I?SendGridClient I?Amazon\\w*Email\\w* I?(E?[Mm]ail)(Sender|Service|Client|er)',
    ],
    ['mail', 'SendMailAsync'],
  ]),
  ...effectRows('http', [
    ['post', 'Post(AsJson|Json)?Async'],
    ['post', 'Post ExecutePost(Async)?', 'I?RestClient'],
    ['overwrite', '(Put|Delete)(AsJson|FromJson)?Async', http],
    ['change', 'Patch(AsJson)?Async', http],
    ['request', 'Send(Async)?', http],
    ['read', 'Get(String|Stream|ByteArray|FromJson)?Async', http],
    ['read', 'EnsureSuccessStatusCode ReadAs\\w+Async ReadFromJsonAsync'],
  ]),
  ...effectRows('file', [
    ['append', 'AppendAll(Text|Lines|Bytes)(Async)?', 'File'],
    ['overwrite', 'WriteAll(Text|Lines|Bytes)(Async)? Delete', 'File'],
    ['read', 'Exists ReadAll\\w+', 'File'],
  ]),
  ...effectRows(undefined, [
    ['recall', 'TryGetValue Get Contains', memoryCaches],
    ['remember', 'Set Add', memoryCaches],
    ['forget', 'Remove', memoryCaches],
    ['attach', 'Add AddWithValue TryAddWithoutValidation', '\\w*Headers \\w*Parameters'],
    ['attach', 'AddHeader WithHeader'],
    ['recall', 'Contains ContainsKey TryGetValue'],
    ['remember', 'Add TryAdd Enqueue'],
    ['forget', 'Remove TryRemove'],
    ['newId', 'NewGuid CreateVersion7 NewUlid'],
    ['toJson', 'Serialize(ToUtf8Bytes|Object)?', json],
    ['fromJson', 'Deserialize(Object)?', json],
    ['retry', 'Execute(AndCapture)?(Async)?', '\\w*RetryPolicy (WaitAnd)?Retry(Forever)?(Async)? AddRetry'],
    ['order', 'GroupBy ToLookup DistinctBy GetOrAdd AddOrUpdate Lock(Async)? Acquire(Lock)?(Async)?'],
  ]),
];

const isText = (name: string | undefined) => name === 'string' || name === 'String';

export const csharpEffects: EffectTable = {
  calls,
  ambientTransaction: anyOf('TransactionScope EnlistTransaction \\w*InTransaction\\w* WithTransaction\\w* UnitOfWork'),
  transactionBlock: anyOf('TransactionScope'),
  uniqueViolation: anyOf(
    '23505 2627 2601 1062 11000 Unique\\w+ Duplicate\\w+ DbUpdateException MongoDuplicateKeyException Is(Unique|Duplicate)\\w*',
  ),
  schemaless: anyOf(
    'object dynamic string String J(Object|Token|Array) Json(Element|Document|Node|Object) ExpandoObject I?(ReadOnly)?Dictionary',
  ),
  registry: anyOf('(RegisterSchema|Get(Latest|Registered)?Schema(Id)?|LookupSchema|IsCompatible)Async'),
  nulls: {
    refusers: anyOf('Deserialize(Object)? GetString Parse(From)? MemoryStream'),
    takers: anyOf('As(Span|Memory) IsNull\\w+ HasValue GetValueOrDefault'),
    failure: anyOf('NullReferenceException ArgumentNullException'),
    neverNull: anyOf('int long float double Int32 Int64 Guid Null Ignore'),
    skip: (value, jump) => [`if (${value} is null)`, '{', `\t${jump};`, '}'],
    passOn: (value, rest) => `${value}?${rest}`,
  },
  outgoing: ({ args: [destination, message] }) => {
    const record = recordInMembers(message, 'Key', 'Value');
    return (
      record && { ...record, isPlaced: objectsOf(destination).some(({ type }) => type?.name === 'TopicPartition') }
    );
  },
  phrases: {
    declare: (name, value) => `var ${name} = ${value};`,
    key: ({ owner, field: { name: field, type: fieldType }, keyType }) => {
      if (!fieldType || !keyType) return undefined;
      if (fieldType.name === keyType.name) return `${owner}.${field}`;
      return isText(keyType.name) ? `${owner}.${field}${isText(fieldType.name) ? '' : '.ToString()'}` : undefined;
    },
  },
};
