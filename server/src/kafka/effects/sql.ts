import { revision } from './vocabulary';

/** What running a piece of SQL a second time does. */

export interface Statement {
  readonly does: 'read' | 'insert' | 'increment' | 'overwrite' | 'change';
  readonly table?: string;
  /** It adds a row, though perhaps only where there is none. */
  readonly addsRow: boolean;
  /** Those that an insert names. */
  readonly columns?: readonly string[];
  readonly isTransactional: boolean;
}

const opening = /^\W*(select|with|insert|update|delete|merge|upsert|replace|if|begin|declare|call|exec(ute)?)\s/;
const write =
  /\b(insert(?: or \w+| ignore)?(?: into)?|merge(?: into)?|(?:upsert|replace) into|delete from|(?<!for )update) ([\w.]+)/;
const onlyIfAbsent =
  /\bon conflict\b|\bon duplicate key\b|\bexists\b|\binsert (or|ignore)\b|\bmerge\b|\b(upsert|replace) into\b/;
const sums = /\b(\w+) ?(?:[+-]=|= ?(?:coalesce ?\( ?)?(?:\w+\.)?\1(?: ?, ?0 ?\))? ?[+-])/g;
/** A condition that the first run may make false. */
const progress = /[<>]|!=|\b(not|is|select)\b|version|status|state|event|message|offset|seq/;

function effectOf(sql: string, verb: string): Statement['does'] {
  const isSum = [...sql.matchAll(sums)].some(([, column = '']) => !revision.test(column));
  const isConditional = onlyIfAbsent.test(sql);
  const isCompound = /^\W*(with|if|declare)\b|\bif\b/.test(sql);
  if (isSum) {
    const [, ...conditions] = sql.split(/\bwhere\b|\bwhen matched and\b/);
    const mayStop = isCompound || /\bdo nothing\b|\bcase\b/.test(sql) || conditions.some((each) => progress.test(each));
    return mayStop ? 'change' : 'increment';
  }
  if (isConditional) return 'overwrite';
  if (!/\binsert\b/.test(sql)) return 'overwrite';
  return verb.startsWith('insert') && !isCompound && !/\bwhere\b|\?\W*$(?<!\)\W*)/.test(sql) ? 'insert' : 'change';
}

/** Undefined where the text is not SQL. */
export function statementOf(text: string): Statement | undefined {
  const sql = text
    .toLowerCase()
    .replace(/--.*|'[^']*'|\\[nrt]/g, ' ')
    .replace(/["`[\]\\]/g, '')
    .replace(/\s+/g, ' ');
  if (!opening.test(sql)) return undefined;
  const [, verb, table] = write.exec(sql) ?? [];
  const isTransactional = /\b(begin|start tran\w*)\b/.test(sql);
  const columns = /\binsert [\w. ]+?\(([\w, ]+)\)/
    .exec(sql)?.[1]
    ?.split(',')
    .map((each) => each.trim());
  if (verb !== undefined)
    return { does: effectOf(sql, verb), table, columns, addsRow: /\binsert\b/.test(sql), isTransactional };
  const isQuery = /^\W*(select|with)\b.*\bfrom\b/.test(sql) && !/\b(insert|delete)\b/.test(sql);
  return { does: isQuery ? 'read' : 'change', addsRow: false, isTransactional };
}
