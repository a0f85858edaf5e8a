import type { Node } from 'jsonc-parser';
import { distinctBy } from '../../support/groups';
import { memoizeWeak } from '../../support/memo';
import { printJson } from '../json';
import { spanOf, type SchemaProblem } from '../source';
import { quote } from '../wording';
import { rootOf, type Subschema } from './document';
import { keywordsOf, misfitIn, subschemasIn } from './keywords';
import { refOf, type JsonSchema } from './references';

interface Survey {
  readonly problems: readonly SchemaProblem[];
  /** The parts of other files that its references lead to. */
  readonly borrowed: readonly Subschema[];
  /** Some reference leads to a file that is not at hand, or is not valid. */
  readonly isPartial: boolean;
}

/** Visits all that the root uses, once each. Like the registry, it leaves unused definitions alone. */
export const surveyOf = memoizeWeak((schema: JsonSchema): Survey => {
  const { document } = schema;
  const problems = [...document.problems];
  const borrowed: Subschema[] = [];
  let isPartial = false;
  /** `exit` is the reference by which the walk left the schema's own file. */
  const pending: (Subschema & { exit?: Node })[] = problems.length > 0 ? [] : [rootOf(document)];
  const seen = new Set([document.root]);
  const report = (node: Node, message: string) =>
    problems.push({ severity: 'error', message, at: spanOf(document.source, node) });

  for (const at of pending) {
    const { exit } = at;
    const { draft } = at.document;
    const complain = (node: Node, message: string) => (exit ? (isPartial = true) : report(node, message));
    const enter = (next: Subschema, through: Node | undefined) => {
      const isNew = !seen.has(next.node);
      if (isNew) pending.push({ ...next, exit: through });
      seen.add(next.node);
      return isNew;
    };
    for (const [name, value] of keywordsOf(draft, at.node)) {
      const misfit = misfitIn(draft, name, value);
      if (misfit) complain(misfit.node, `"${name}" takes ${misfit.wanted}.`);
      for (const node of subschemasIn(draft, name, value)) enter({ document: at.document, node }, exit);
      if (name !== '$ref' || misfit) continue;

      const target = schema.follow(at);
      if (target === 'absent') isPartial = true;
      else if (target === 'dangling')
        complain(value, `No schema stands at ${quote(String(value.value))}: correct the reference.`);
      else if (target.document !== document) {
        if (enter(target, exit ?? value)) borrowed.push(target);
      } else if (exit) {
        report(
          exit,
          `${quote(String(exit.value))} refers back to this file, and the registry takes no circle of files: move what both need into a third.`,
        );
      } else if (isCircular(schema, target)) {
        report(value, 'This reference leads only to references in a circle: point it at a schema.');
      } else enter(target, undefined);
    }
  }
  return {
    problems: distinctBy(problems, ({ at }) => at.start).sort((a, b) => a.at.start - b.at.start),
    borrowed,
    isPartial,
  };
});

function isCircular(schema: JsonSchema, start: Subschema): boolean {
  const seen = new Set<Node>();
  for (
    let at: Subschema | string = start;
    typeof at !== 'string' && refOf(at.node) !== undefined;
    at = schema.follow(at)
  ) {
    if (seen.has(at.node)) return true;
    seen.add(at.node);
  }
  return false;
}

/** A change to a schema in another file is a change to every schema that refers to it. */
export const jsonContent = memoizeWeak((schema: JsonSchema): string =>
  [rootOf(schema.document), ...surveyOf(schema).borrowed]
    .map(({ document, node }) => printJson(document.source, node))
    .join('\n'),
);
