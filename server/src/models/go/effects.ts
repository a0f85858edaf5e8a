import { recordInMembers } from '../../kafka/effects/contents';
import { effectRows, type EffectTable } from '../../kafka/effects/table';
import { anyOf } from '../../engine/library/table';
import { collectionIn } from '../../engine/contents';

/** What Go's common packages do outside the process. */

const sql = 'DB Tx Conn Pool Stmt';
const gorm = { uses: /gorm/ };
const redis = { uses: /redis/ };
const mongo = { uses: /mongo-driver/ };
const maps = 'Map \\w*Cache LRU';

const calls = [
  ...effectRows('database', [
    // An insert overwrites in one of these, and may be merged away in the other.
    ['change', 'Exec(Context)?', '', { uses: /gocql|clickhouse/i }],
    ['statement', '(Named|Must)?Exec(Context)?', sql],
    ['statement', '(Named|Must)?Exec(Context)? Query(Row)?x?(Context)? (Get|Select)(Context)? Raw'],
    ['begin', '(Must)?Begin(Tx)?x?'],
    ['commit', 'Commit'],
    ['change', 'Create(InBatches)?', 'Clauses', gorm],
    ['insert', 'Create(InBatches)?', 'DB WithContext Table Model', gorm],
    ['overwrite', 'Save Delete FirstOrCreate', 'DB WithContext', gorm],
    ['change', 'Updates? UpdateColumns?', 'DB WithContext Model Where', gorm],
    ['read', 'First Take Find Count', 'DB WithContext Model Where', gorm],
    ['insert', 'Insert(One|Many)', '', mongo],
    ['overwrite', 'ReplaceOne Delete(One|Many) FindOneAnd(Replace|Delete)', '', mongo],
    ['change', 'Update(One|Many|ByID) FindOneAndUpdate BulkWrite', '', mongo],
    ['read', 'Find(One)? CountDocuments', '', mongo],
  ]),
  ...effectRows('cache', [
    ['increment', '[HZ]?(In|De)cr(By(Float)?)?', '', redis],
    ['append', '[LR]Push XAdd', '', redis],
    ['overwrite', 'H?Set(NX|E[Xx])? [SZ]Add H?Del Expire', '\\w*Client Cmdable', redis],
    ['read', 'H?Get(All)? H?Exists SIsMember', '\\w*Client Cmdable', redis],
  ]),
  ...effectRows('mail', [['mail', 'SendMail DialAndSend(WithContext)?']]),
  ...effectRows('http', [
    ['post', 'Post(Form)?', 'http Client DefaultClient'],
    ['request', 'Do', 'Client DefaultClient', { uses: /^net\/http$/ }],
    ['read', 'Get Head', 'http DefaultClient'],
  ]),
  ...effectRows('file', [
    ['overwrite', 'WriteFile Remove(All)?', 'os ioutil'],
    ['read', 'ReadFile Stat', 'os ioutil'],
  ]),
  ...effectRows(undefined, [
    ['recall', 'contains'],
    ['recall', 'Load Get Contains', maps],
    ['remember', 'Store LoadOrStore Set Add ContainsOrAdd', maps],
    ['forget', 'Delete Remove', maps],
    ['attach', 'Set Add', 'Header'],
    ['newId', 'New(String|Random|UUID|V[147])? Make', 'uuid ksuid xid ulid'],
    ['toJson', 'Marshal(Indent)?', 'json jsoniter sonic'],
    ['fromJson', 'Unmarshal', 'json jsoniter sonic'],
    ['retry', 'Do Retry\\w*', 'retry backoff'],
    ['order', 'Lock'],
  ]),
];

export const goEffects: EffectTable = {
  calls,
  ambientTransaction: anyOf('Transaction (Run)?InTx\\w* With(in)?T(x|ransaction)\\w* BeginFunc'),
  uniqueViolation: anyOf('23505 1062 11000 UniqueViolation ErrDuplicate\\w* Is(Unique|Duplicate)\\w*'),
  schemaless: anyOf('any string map slice RawMessage M'),
  registry: anyOf('Get(Latest)?Schema\\w* CreateSchema Register(Schema)? LookupSchema'),
  // A Go profile gives each send its topic, and then its messages.
  nulls: {
    // A nil slice is an empty one, so only an index and the readers of fixed widths panic.
    refusers: anyOf('Uint(16|32|64)'),
    skip: (value, jump) => [`if len(${value}) == 0 {`, `\t${jump}`, '}'],
  },
  outgoing: ({ args: [, messages] }) =>
    recordInMembers(collectionIn(messages)?.collection.element ?? messages, 'Key', 'Value'),
  phrases: {
    declare: (name, value) => `${name} := ${value}`,
    // The clients differ in the type of a key, which a record's own type does not show.
    key: () => undefined,
  },
};
