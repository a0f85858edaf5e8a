import { memoizeWeak } from '../support/memo';
import type { Expr, FunctionDecl, Module, Stmt } from './ir';

export type IrNode = Expr | Stmt;

export function childrenOf(node: IrNode): readonly (IrNode | undefined)[] {
  switch (node.kind) {
    case 'member':
      return [node.target];
    case 'index':
      return [node.target, node.key];
    case 'call':
      return [node.callee, ...node.args.map((arg) => arg.value)];
    case 'new':
      return [
        node.callee,
        node.from,
        ...node.args.map((arg) => arg.value),
        ...node.entries.map((entry) => entry.value),
      ];
    case 'list':
    case 'record':
      return node.entries.map((entry) => entry.value);
    case 'text':
    case 'sequence':
    case 'unknown':
      return node.parts;
    case 'statements':
      return [node.body, node.value];
    case 'function':
      return [node.fn.body?.()];
    case 'binary':
      return [node.left, node.right];
    case 'conditional':
    case 'if':
      return [node.test, node.then, node.otherwise];
    case 'assign':
      return [node.target, node.value];
    case 'block':
      return node.body;
    case 'loop':
      return [node.test, node.body, ...(node.step ?? [])];
    case 'each':
      return [node.source, node.body];
    case 'try':
      return [node.body, ...node.catches.flatMap((clause) => [clause.filter, clause.body]), node.cleanup];
    case 'await':
    case 'not':
    case 'declare':
    case 'cast':
    case 'is':
    case 'throw':
    case 'expression':
    case 'return':
    case 'yield':
      return [node.value];
    default:
      return [];
  }
}

/** The node and all below it, nested functions included, in source order. */
export const nodesIn = (root: IrNode | undefined): readonly IrNode[] => (root ? knownNodes(root) : []);

const knownNodes = memoizeWeak((root: IrNode) => collectNodes(root, []));

function collectNodes(root: IrNode, found: IrNode[]): IrNode[] {
  found.push(root);
  for (const child of childrenOf(root)) if (child) collectNodes(child, found);
  return found;
}

/** The last name of `a` or `a.b`. */
export const lastName = (node: IrNode): string | undefined =>
  node.kind === 'name' || node.kind === 'member' ? node.name : undefined;

export interface FunctionSummary {
  /** Every name that it calls, reads or constructs. */
  readonly mentions: ReadonlySet<string>;
  readonly calls: ReadonlySet<string>;
  /** Names that it assigns, bare or on `this`. */
  readonly assigns: ReadonlySet<string>;
  readonly yields: boolean;
  readonly awaits: boolean;
}

export const summaryOf = memoizeWeak((fn: FunctionDecl): FunctionSummary => {
  const [mentions, calls, assigns] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const nodes = nodesIn(fn.body?.());
  const nested = nodes.filter((node) => node.kind === 'function');
  let yields = false;
  for (const node of nodes) {
    const name = node.kind === 'new' || node.kind === 'declare' ? node.type?.name : lastName(node);
    if (name) mentions.add(name);
    if (node.kind === 'this') mentions.add('this');
    if (node.kind === 'call') calls.add(lastName(node.callee) ?? '');
    if (node.kind === 'assign' && (node.target.kind !== 'member' || node.target.target.kind === 'this')) {
      assigns.add(lastName(node.target) ?? '');
    }
    if (node.kind === 'yield') yields ||= !nested.some(({ at }) => at.start <= node.at.start && node.at.end <= at.end);
  }
  return { mentions, calls, assigns, yields, awaits: nodes.some((node) => node.kind === 'await') };
});

export const functionsOf = memoizeWeak((module: Module): readonly FunctionDecl[] => {
  const members = module.types.flatMap((type) => [...type.methods, ...type.fields.flatMap((f) => f.getter ?? [])]);
  return [...(module.main ? [module.main] : []), ...module.functions, ...members].filter((fn) => fn.body);
});
