import type { Expr, FunctionDecl, Stmt, StmtOf } from '../../ir/ir';
import { lastName, nodesIn } from '../../ir/walk';
import { literal, optionsOf, type Value } from '../values';
import type { Evaluator } from './evaluator';
import { variableOf } from './frame';
import { truthOf } from './operators';
import { closuresIn } from '../contents';

/**
 * `if (settings["Broker"] == "Kafka") services.AddHostedService<Reader>()`, where the settings file names another broker.
 * The consumer only ever runs where a deployment switches it on, so it is judged with what that branch registers.
 */

/** How many calls may lie between the branch and the registration. */
const MAX_DEPTH = 2;

/** The local functions, and those on the way to a client, that have this name. */
function functionsNamed(ev: Evaluator, name: string): FunctionDecl[] {
  const local = variableOf(ev.frame, name)?.read();
  if (local) return closuresIn([local]).flatMap(({ fns }) => fns);
  return [...ev.wanted].flatMap((fn) => (typeof fn !== 'string' && fn.name === name ? fn : []));
}

function registersConsumer(ev: Evaluator, code: Stmt | undefined, depth = 0): boolean {
  return nodesIn(code).some((node) => {
    if (node.kind !== 'call') return false;
    const name = lastName(node.callee) ?? '';
    if (!ev.host.setupCalls.includes(name))
      return depth < MAX_DEPTH && functionsNamed(ev, name).some((fn) => registersConsumer(ev, fn.body?.(), depth + 1));
    const { typeArgs = [] } = node.callee.kind === 'member' ? node.callee : {};
    const classes = typeArgs.flatMap((type) => ev.index.resolve(type, node.at.file) ?? []);
    return classes
      .flatMap((decl) => ev.index.lineage(decl))
      .some(({ methods }) => methods.some((fn) => ev.callSites.get(fn) === 'polling'));
  });
}

function readsSettingsFile(ev: Evaluator, test: Expr): boolean {
  if (test.kind === 'binary') return readsSettingsFile(ev, test.left) || readsSettingsFile(ev, test.right);
  let options: readonly Value[] = [];
  ev.capture(() => (options = optionsOf(ev.evaluate(test))));
  const { settingsFiles } = ev.index.application;
  return options.some((option) => option.kind === 'literal' && option.at && settingsFiles.includes(option.at.file));
}

/** The value of the test, or its opposite where a setting leads past the only side that registers a consumer. */
export function withConsumerSwitchedOn(ev: Evaluator, stmt: StmtOf<'if'>, test: Value): Value {
  const truth = ev.hasPolled || ev.isInLoop ? undefined : truthOf(test);
  if (truth === undefined || !ev.setupFiles.has(stmt.at.file)) return test;
  const [taken, skipped] = truth ? [stmt.then, stmt.otherwise] : [stmt.otherwise, stmt.then];
  const isSwitchedOff =
    registersConsumer(ev, skipped) && !registersConsumer(ev, taken) && readsSettingsFile(ev, stmt.test);
  return isSwitchedOff ? literal(!truth) : test;
}
