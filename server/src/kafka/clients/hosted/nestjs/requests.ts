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

function nodesOfFilesWith({ application, modules }: ProgramIndex, ...words: string[]): readonly IrNode[] {
  const { scripts = application.files } = environmentOf(application).surroundings;
  return scripts
    .flatMap((file) => (words.every((word) => modules.has(file, word)) ? (modules.module(file) ?? []) : []))
    .flatMap((module) => [
      ...functionsOf(module).map((fn) => fn.body?.()),
      ...module.types.flatMap(({ fields }) => fields.map((field) => field.initial?.())),
    ])
    .flatMap(nodesIn);
}

const firstArguments = (nodes: readonly IrNode[], name: string): IrNode[] =>
  nodes.flatMap((node) => (node.kind === 'call' && lastName(node.callee) === name ? (node.args[0]?.value ?? []) : []));

/** The topics, as texts or as the names of constants, that are sent requests and events. */
const topicsIn = memoizeWeak((index: ProgramIndex) => {
  const subscribing = nodesOfFilesWith(index, SUBSCRIBE);
  const subscribed = firstArguments(subscribing, SUBSCRIBE);
  // In `topics.forEach((topic) => client.subscribeToResponseOf(topic))`, the topics are somewhere else.
  const isOpen = subscribed.some((arg) => arg.kind !== 'literal' && !/^[A-Z]/.test(wordOf(arg) ?? ''));
  const sentBy = (name: string) =>
    isOpen ? firstArguments(nodesOfFilesWith(index, 'ClientKafka', `.${name}`), name) : [];
  const listed = subscribing.flatMap((node) =>
    isOpen && node.kind === 'list' ? node.entries.map(({ value }) => value) : [],
  );
  const requests = new Set([...subscribed, ...listed, ...sentBy('send')].map(wordOf));
  return { isOpen, requests, events: new Set(sentBy('emit').map(wordOf)) };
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
  const { isOpen, requests, events } = topicsIn(index);
  const words = [...topics, (pattern.args[0] && wordOf(pattern.args[0].value)) ?? ''];
  if (words.some((word) => requests.has(word))) return true;
  return isOpen && givesValue(fn) && !words.some((word) => events.has(word)) ? undefined : false;
}
