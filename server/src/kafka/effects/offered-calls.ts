import { functionsUsing } from '../../index/callers';
import type { ExprOf, FunctionDecl, TypeRef } from '../../ir/ir';
import { ancestorsOf } from '../../ir/parents';
import { lastName, nodesIn, type IrNode } from '../../ir/walk';
import { contains } from '../../report/span';
import { distinctBy } from '../../support/groups';
import { memoizeWeak } from '../../support/memo';
import type { Evaluated } from '../application';
import type { ClientProfile } from '../clients/profile';
import { ofKind } from '../model/events';
import { givingBack, logCall, offsetWrappers, recordName, refusing } from './vocabulary';

/** What a library offers its callers for a record: no path from a poll leads there, so its statements are read alone. */

export interface OfferedCommit {
  readonly profile: ClientProfile;
  readonly fn: FunctionDecl;
  readonly call: ExprOf<'call'>;
}

/** The commits and stores that no followed record reaches. */
export const offeredCommitsOf = memoizeWeak(({ clientEvents, index }: Evaluated): OfferedCommit[] => {
  const followed = new Set(ofKind(clientEvents, 'move').flatMap(({ at, to }) => (typeof to === 'object' ? at : [])));
  const onConsumers = clientEvents.filter(({ client }) => client.origin.side === 'consumer');
  return distinctBy(onConsumers, ({ client, at }) => `${client.profile.id} ${at.file}`).flatMap(({ client, at }) => {
    const { profile } = client;
    const names = Object.entries(profile.calls.consumer).flatMap(([name, { role }]) =>
      role === 'commit' || role === 'store' ? name : [],
    );
    return functionsUsing(index, at.file, names).flatMap((fn) =>
      nodesIn(fn.body?.()).flatMap((call) =>
        call.kind === 'call' && names.includes(lastName(call.callee) ?? '') && !followed.has(call.at)
          ? { profile, fn, call }
          : [],
      ),
    );
  });
});

/** The one declaration of a variable that nothing assigns again. */
function declarationOf(fn: FunctionDecl, name: string): { type?: TypeRef; value?: IrNode } | undefined {
  const nodes = nodesIn(fn.body?.());
  const functions = [fn, ...nodes.flatMap((node) => (node.kind === 'function' ? node.fn : []))];
  const [only, other] = [
    ...functions.flatMap(({ params }) => params).filter((param) => param.name === name),
    ...nodes.flatMap((node) => {
      if (node.kind === 'declare') return node.name === name ? node : [];
      if (node.kind === 'assign') return lastName(node.target) === name ? { value: node.value } : [];
      const isElement = node.kind === 'each' && 'name' in node.target && node.target.name === name;
      return isElement ? { value: node.source } : [];
    }),
  ];
  return other ? undefined : only;
}

/** It is the client's own record, or a batch of them, by its type or by where it comes from. */
function isRecord(offered: OfferedCommit, node: IrNode | undefined, depth = 0): boolean {
  const { profile, fn } = offered;
  if (!node) return false;
  if (node.kind === 'call') return profile.calls.consumer[lastName(node.callee) ?? '']?.role === 'poll';
  if (node.kind === 'member') return node.name === 'message' && depth > 0;
  const declared = node.kind === 'name' && depth < 2 ? declarationOf(fn, node.name) : undefined;
  const { record } = profile.types;
  const types = declared?.type ? [declared.type, ...declared.type.args] : [];
  return (
    types.some(({ name }) => name === record || name === `${record}s`) || isRecord(offered, declared?.value, depth + 1)
  );
}

/** The read of a record's offset that reaches a commit unchanged, through nothing but wrappers and variables. */
function ownOffsetIn(offered: OfferedCommit, node: IrNode | undefined, depth = 0): IrNode | undefined {
  if (!node || depth > 8) return undefined;
  const among = (parts: readonly { readonly value: IrNode }[]) =>
    parts.map(({ value }) => ownOffsetIn(offered, value, depth + 1)).find(Boolean);
  const read = node.kind === 'call' && node.args.length === 0 ? node.callee : node;
  if (read.kind === 'member' && offered.profile.recordMembers[read.name] === 'position') {
    // Where there are no types, only a client's own message has its offset behind a call.
    const isUntypedMessage =
      read !== node &&
      read.target.kind === 'name' &&
      recordName.test(read.target.name) &&
      !declarationOf(offered.fn, read.target.name)?.type;
    return isUntypedMessage || isRecord(offered, read.target) ? node : undefined;
  }
  if (node.kind === 'name') return ownOffsetIn(offered, declarationOf(offered.fn, node.name)?.value, depth + 1);
  if (node.kind === 'call') return offsetWrappers.test(lastName(node.callee) ?? '') ? among(node.args) : undefined;
  if (node.kind === 'new')
    return !node.type || offsetWrappers.test(node.type.name) ? among([...node.args, ...node.entries]) : undefined;
  return node.kind === 'list' || node.kind === 'record' ? among(node.entries) : undefined;
}

/** Undefined also where the record is to be read again, for which its own offset is right. */
export function ownOffsetOf(offered: OfferedCommit): IrNode | undefined {
  const { fn, call } = offered;
  const around = ancestorsOf(fn, call);
  const isAfterFailure = around.some(
    (node) => node.kind === 'try' && node.catches.some(({ at }) => contains(at, call.at)),
  );
  const keys = around.flatMap((node) =>
    'entries' in node ? node.entries.filter(({ at }) => contains(at, call.at)) : [],
  );
  const names = [
    fn.name,
    ...around.flatMap((node) => (node.kind === 'function' ? node.fn.name : node.kind === 'declare' ? node.name : [])),
    ...keys.flatMap(({ key }) => (key?.kind === 'literal' ? String(key.value) : ((key && lastName(key)) ?? []))),
  ];
  // A call that takes a message adds the 1 itself.
  if (
    isAfterFailure ||
    names.some((name) => givingBack.test(name)) ||
    /message|record/i.test(lastName(call.callee) ?? '')
  )
    return undefined;
  return call.args.map(({ value }) => ownOffsetIn(offered, value)).find(Boolean);
}

/** The method beside a commit by which a caller refuses a record, if it does nothing but log. */
export function idleRefusalBeside({ fn }: OfferedCommit): FunctionDecl | undefined {
  const acts = (node: IrNode) => {
    const value = node.kind === 'expression' || node.kind === 'return' ? node.value : undefined;
    const isLog = value?.kind === 'call' && logCall.test(lastName(value.callee) ?? '');
    return node.kind === 'throw' || (!isLog && nodesIn(value).some(({ kind }) => kind === 'call' || kind === 'assign'));
  };
  const isIdle = ({ body }: FunctionDecl) =>
    body !== undefined && !nodesIn(body()).some((node) => acts(node) || node.kind === 'await');
  return fn.owner?.methods.find((method) => refusing.test(method.name) && isIdle(method));
}
