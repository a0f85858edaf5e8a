import { effectTableOf } from '../../models/effects';
import { isNull, optionsOf } from '../../engine/values';
import type { FunctionDecl } from '../../ir/ir';
import { ancestorsOf, nodesHolding, parentOf } from '../../ir/parents';
import { functionsOf, lastName, nodesIn, type IrNode } from '../../ir/walk';
import { contains } from '../../report/span';
import { distinctBy } from '../../support/groups';
import type { Evaluated } from '../application';
import type { Consumer } from '../consumer/consumer';
import type { Send } from '../model/events';
import { fieldReadsOf, type Field } from '../model/field-reads';
import { functionAround, outgoingOf } from './payloads';
import type { Site } from './sites';
import { nullCheck } from './vocabulary';

/** A record's key and value may be null: where code sends one so, and where it uses one with no check. */

/** `key ?? null` and `key or None`, whose value stays unseen. */
const fallsBackToNull = (node: IrNode): boolean =>
  node.kind === 'binary' &&
  (node.operator === '??' || node.operator === 'or') &&
  node.right.kind === 'literal' &&
  node.right.value === null;

export function nullFieldsOf(site: Site<Send>): Field[] {
  const outgoing = outgoingOf(site);
  return (['key', 'value'] as const).filter((field) => {
    const { value, at } = outgoing?.[field] ?? {};
    if (!value) return outgoing !== undefined;
    const written = at ? nodesHolding(functionAround(site.step, at), at).filter((node) => contains(at, node.at)) : [];
    // A null with no place stands for something that evaluation did not find.
    return optionsOf(value).some((each) => isNull(each) && 'at' in each && each.at) || written.some(fallsBackToNull);
  });
}

export interface UnguardedUse {
  readonly fn: FunctionDecl;
  /** The expression that gives the field, and the one that fails on its null. */
  readonly operand: IrNode;
  readonly user: IrNode;
  /** It is given to a call that refuses null, and not dereferenced in place. */
  readonly isArgument: boolean;
}

type Use = UnguardedUse | 'check';

const MAX_HELPER_DEPTH = 3;

/** Whether the code branches on an expression, or on one that is computed from it. */
function isTested(fn: FunctionDecl, node: IrNode): boolean {
  const parent = parentOf(fn, node);
  if (!parent || parent.kind === 'function') return false;
  if ('test' in parent) return parent.test === node;
  if (parent.kind === 'binary') return parent.operator !== '+';
  // Syntax that was not understood, such as `typeof`, may well be a test.
  if (parent.kind === 'not' || parent.kind === 'is' || parent.kind === 'unknown') return true;
  return ['member', 'call', 'await', 'cast'].includes(parent.kind) && isTested(fn, parent);
}

const checksOf = (fn: FunctionDecl, node: IrNode): Use[] => (isTested(fn, node) ? ['check'] : []);

/** Follows a field's value through the variables of a function, and into the helpers that it is given to. */
class Uses {
  private readonly followed = new Set<IrNode>();

  constructor(
    private readonly consumer: Consumer,
    private readonly application: Evaluated,
  ) {}

  of(fn: FunctionDecl, node: IrNode, depth = 0): Use[] {
    const parent = parentOf(fn, node);
    if (!parent || this.followed.has(node)) return [];
    this.followed.add(node);
    switch (parent.kind) {
      case 'member':
      case 'index':
        if (parent.target !== node) return [];
        if (parent.isOptional === true || this.takesNull(parent)) return checksOf(fn, node);
        return [{ fn, operand: node, user: parent, isArgument: false }];
      case 'binary': {
        // Java's `a.equals(b)` is lowered to a comparison.
        const between = this.application.text({ ...node.at, start: parent.left.at.end, end: parent.right.at.start });
        const isCall = parent.left === node && between.trimStart().startsWith('.');
        return isCall ? [{ fn, operand: node, user: parent, isArgument: false }] : checksOf(fn, node);
      }
      case 'cast':
        return this.of(fn, parent, depth);
      case 'declare':
      case 'assign': {
        const name = parent.kind === 'declare' ? parent.name : parent.target.kind === 'name' && parent.target.name;
        // `batch += value` does not make the batch that value.
        const isWhole = parent.value === node && !('operator' in parent && parent.operator);
        const later = name && isWhole ? this.ofVariable(fn, name, parent, depth) : [];
        return [...checksOf(fn, parent), ...later];
      }
      case 'call':
      case 'new':
        return this.asArgument(fn, node, parent, depth) ?? checksOf(fn, node);
      default:
        return checksOf(fn, node);
    }
  }

  /** An extension method may be called on null. */
  private takesNull(member: IrNode): boolean {
    const name = lastName(member);
    const { takers } = effectTableOf(member.at.file)?.nulls ?? {};
    return name !== undefined && (takers?.test(name) === true || this.application.index.extensions(name).length > 0);
  }

  /** Up to where it is given another value. */
  private ofVariable(fn: FunctionDecl, name: string, from: IrNode | undefined, depth: number): Use[] {
    const nodes = nodesIn(fn.body?.());
    const later = from ? nodes.slice(nodes.indexOf(from) + nodesIn(from).length) : nodes;
    const isIt = (node: IrNode) => node.kind === 'name' && node.name === name;
    const next = later.find((node) =>
      node.kind === 'assign' ? isIt(node.target) : node.kind === 'declare' && node.name === name,
    );
    const reached = next ? later.slice(0, later.indexOf(next) + nodesIn(next).length) : later;
    return reached.filter(isIt).flatMap((node) => this.of(fn, node, depth));
  }

  private asArgument(
    fn: FunctionDecl,
    operand: IrNode,
    call: IrNode & { kind: 'call' | 'new' },
    depth: number,
  ): Use[] | undefined {
    const position = call.args.findIndex(({ value }) => value === operand);
    const name = (call.kind === 'new' ? call.type?.name : lastName(call.callee)) ?? '';
    if (position < 0) return undefined;
    if (nullCheck.test(name)) return ['check'];
    const helper = this.helperAt(call, name);
    const param = helper?.params.find((each) => each.name === call.args[position]?.name) ?? helper?.params[position];
    if (helper && param && depth < MAX_HELPER_DEPTH) return this.ofVariable(helper, param.name, undefined, depth + 1);
    const isRefused = position === 0 && effectTableOf(call.at.file)?.nulls?.refusers?.test(name);
    return isRefused ? [{ fn, operand, user: call, isArgument: true }] : undefined;
  }

  /** One that leaves no step in the flow is looked for by its name, in the same file. */
  private helperAt(call: IrNode, name: string): FunctionDecl | undefined {
    const entered = this.consumer.loop.events.flatMap(({ callContext }) => callContext.chain);
    const receiver = call.kind === 'call' && call.callee.kind === 'member' ? call.callee.target : undefined;
    const isOwn = !receiver || receiver.kind === 'this';
    const module = isOwn ? this.application.index.modules.module(call.at.file) : undefined;
    const [only, other] = module ? functionsOf(module).filter((fn) => fn.name === name) : [];
    return entered.find(({ at, fn }) => at === call.at && fn?.name === name)?.fn ?? (other ? undefined : only);
  }
}

/** A clause for the very failure that a null gives stands in for a check. */
function isExpected({ fn, user }: UnguardedUse): boolean {
  const { failure } = effectTableOf(fn.at.file)?.nulls ?? {};
  return ancestorsOf(fn, user).some(
    (outer) =>
      outer.kind === 'try' &&
      contains(outer.body.at, user.at) &&
      outer.catches.some(({ types }) => types.some(({ name }) => failure?.test(name))),
  );
}

/** None where the field is checked anywhere on the record's way, since any such check may be the guard. */
export function unguardedUsesOf(consumer: Consumer, field: Field, application: Evaluated): UnguardedUse[] {
  const type = consumer.client.origin.typeArgs[field === 'key' ? 0 : 1];
  const uses = new Uses(consumer, application);
  const reads = consumer.loop.polls.flatMap(fieldReadsOf).filter((read) => read.field === field);
  const found = distinctBy(reads, ({ at }) => at).flatMap(({ at, callContext: { fn } }): Use[] => {
    const nulls = effectTableOf(at.file)?.nulls;
    const isRead = (node: IrNode) =>
      node.at === at && lastName(node.kind === 'call' ? node.callee : node)?.toLowerCase() === field;
    const node = nulls && !nulls.neverNull?.test(type?.name ?? '') ? nodesHolding(fn, at).find(isRead) : undefined;
    return fn && node ? uses.of(fn, node) : [];
  });
  return found.includes('check') ? [] : found.filter((use) => use !== 'check').filter((use) => !isExpected(use));
}
