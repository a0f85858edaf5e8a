import { assuming } from './assumptions';
import type { TypeRef } from '../ir/ir';

/** Why a call can fail. `work` is any failure of the user's own effects. */
export type FailureClass =
  'work' | 'parse' | 'cancellation' | 'read' | 'send' | 'offset' | 'abortable' | 'retriable' | 'fatal';

/** What a catch of a type catches. A type that no row names may catch a failure of the work. */
export type FailureTable = readonly {
  readonly type: RegExp;
  readonly catches: readonly FailureClass[] | 'all';
  /** A time limit raises another type. */
  readonly sparesDeadline?: boolean;
}[];

export interface Failure {
  readonly class: FailureClass;
  /** Its type and that type's bases, where the code throws it itself. */
  readonly types?: readonly string[];
  /** The type arguments of the client that raises it, which its own type then has. */
  readonly typeArgs?: readonly TypeRef[];
  /** The first type whose catch clause it has passed by, so that it is not of that type. */
  readonly isNot?: string;
  /** A cancellation by a time limit, which is no shutdown. */
  readonly isDeadline?: boolean;
}

export function failureOfThrown(table: FailureTable, types: readonly string[]): Failure {
  const row = table.find(({ type, catches }) => catches !== 'all' && types.some((each) => type.test(each)));
  const [only, other] = row?.catches ?? [];
  if (other || (only !== 'parse' && only !== 'cancellation')) return { class: 'work' };
  // Where a shutdown has a type of its own, a cancellation of another type is a time limit.
  const isDeadline = only === 'cancellation' && !row?.sparesDeadline && table.some((each) => each.sparesDeadline);
  return isDeadline ? { class: only, isDeadline } : { class: only };
}

/** Undefined where it may or may not. */
export function catches(table: FailureTable, type: string, failure: Failure): boolean | undefined {
  const row = table.find((each) => each.type.test(type));
  if (row?.catches === 'all' || failure.types?.includes(type)) return true;
  if (failure.types && failure.class !== 'cancellation') return false;
  if (isAnswerSign(type)) return failure.class === 'work' ? undefined : false;
  if (row) return row.catches.includes(failure.class) && !(row.sparesDeadline && failure.isDeadline);
  return assuming('otherType', failure.class === 'work' ? undefined : false);
}

/** The same for a catch clause. `catch (ProduceException<int, string>)` misses what a producer of `<Null, string>` throws. */
export function clauseCatches(table: FailureTable, { name, args }: TypeRef, failure: Failure): boolean | undefined {
  // A type parameter may stand for any type.
  const isOpen = (type: TypeRef) => /^(?:[A-Z]|T[A-Z]\w*)$/.test(type.name);
  const differs = (arg: TypeRef, place: number) => {
    const raised = failure.typeArgs?.[place];
    return raised && !isOpen(raised) && !isOpen(arg) && raised.name.toLowerCase() !== arg.name.toLowerCase();
  };
  if (args.some(differs) || failure.isNot === name) return false;
  // After `throw new StoreException("not saved", cancellation)`, a clause goes by the new type alone.
  const isWrapped =
    failure.class === 'cancellation' && failure.types && failureOfThrown(table, failure.types).class !== 'cancellation';
  return catches(table, name, isWrapped ? { ...failure, class: 'work' } : failure);
}

const answerWords =
  /duplicate|unique|already(?:exist|processed)|notfound|(?:does)?notexist|nosuch(?:element|key|entity)|no(?:result|rows|documents)|emptyresult|integrity(?:error|violation|constraint)|conditionalcheckfailed/i;

/** HTTP's, then PostgreSQL's, SQL Server's, MySQL's, MongoDB's, Prisma's, the file system's and go-redis's. */
const answerCodes = /^(?:404|409|Conflict|23505|2627|2601|1062|ERDUPENTRY|E?11000|P2002|P2025|ENOENT|EEXIST|Nil)$/i;

/** A type, a code or a text by which a failure says "not found" or "already there". That is an answer to the call. */
export function isAnswerSign(word: string): boolean {
  const bare = word.replaceAll(/[\s_-]/g, '');
  return answerCodes.test(bare.replace(/^Status/, '')) || answerWords.test(bare);
}
