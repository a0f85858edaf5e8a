import { environmentOf } from '../../../../engine/process-environment';
import type { ProgramIndex } from '../../../../index/program-index';
import type { Annotation, FunctionDecl } from '../../../../ir/ir';
import { functionsOf, lastName, nodesIn, type IrNode } from '../../../../ir/walk';
import { memoizeWeak } from '../../../../support/memo';

/**
 * A `@MessagePattern` handles a record as a request only if its sender asks for a reply. A Nest client must first
 * subscribe to the replies, so the workspace shows which topics those are.
 */

const SUBSCRIBE = 'subscribeToResponseOf';

const wordOf = (node: IrNode): string | undefined => (node.kind === 'literal' ? String(node.value) : lastName(node));

/** What the files that subscribe to replies pass to that call, and every text and name that they have. */
const requestsIn = memoizeWeak(({ application, modules }: ProgramIndex) => {
  const { scripts = application.files } = environmentOf(application).surroundings;
  const nodes = scripts
    .flatMap((file) => (modules.has(file, SUBSCRIBE) ? (modules.module(file) ?? []) : []))
    .flatMap((module) => [
      ...functionsOf(module).map((fn) => fn.body?.()),
      ...module.types.flatMap(({ fields }) => fields.map((field) => field.initial?.())),
    ])
    .flatMap(nodesIn);
  const argumentsTo = (name: string) =>
    nodes.flatMap((node) =>
      node.kind === 'call' && lastName(node.callee) === name ? (node.args[0]?.value ?? []) : [],
    );
  const listed = nodes.flatMap((node) => (node.kind === 'list' ? node.entries.map(({ value }) => value) : []));
  // In `topics.forEach((topic) => client.subscribeToResponseOf(topic))`, the topics are somewhere else.
  const isOpen = argumentsTo(SUBSCRIBE).some((arg) => arg.kind !== 'literal' && !/^[A-Z]/.test(wordOf(arg) ?? ''));
  const named = [...argumentsTo(SUBSCRIBE), ...(isOpen ? [...argumentsTo('send'), ...listed] : [])];
  return { isOpen, words: new Set(named.map(wordOf)) };
});

const givesValue = (fn: FunctionDecl): boolean =>
  nodesIn(fn.body?.()).some((node) => node.kind === 'return' && node.value);

/** Undefined where that cannot be told. */
export function takesRequests(
  index: ProgramIndex,
  fn: FunctionDecl,
  pattern: Annotation,
  topics: readonly string[],
): boolean | undefined {
  if (pattern.name !== 'MessagePattern') return false;
  const { isOpen, words } = requestsIn(index);
  const written = pattern.args[0] && wordOf(pattern.args[0].value);
  if ([...topics, written ?? ''].some((word) => words.has(word))) return true;
  return isOpen && givesValue(fn) ? undefined : false;
}
