import { getOrInsert, once } from '../support/memo';
import { groupByKeys } from './catalogue';
import type { Entry, LinkedSchema, SchemaDocument, SchemaFormat } from './format';
import { hasError } from './source';

/** One step in the life of a workspace's schema files. */
export interface Step {
  readonly label: string;
  /** A file without text was deleted. */
  readonly changes: readonly { readonly file: string; readonly text?: string; readonly renamedFrom?: string }[];
}

export interface Version<Schema extends LinkedSchema = LinkedSchema> {
  /** From 1, as in a registry. */
  readonly number: number;
  /** Where it first appeared. */
  readonly label: string;
  /** Only `compat` can be given versions in several formats. */
  readonly format: SchemaFormat;
  readonly schema: Schema;
}

export interface Lineage<Schema extends LinkedSchema = LinkedSchema> {
  /** Distinct contents, in order of first appearance. */
  readonly versions: readonly Version<Schema>[];
  /** The one in use before the change. After a revert it is not the last. */
  readonly previous: Version<Schema> | undefined;
  /** The labels of contents that do not parse, and so were never registered. */
  readonly skipped: readonly string[];
  /** The file as it stood last, whether or not it parses. */
  readonly lastText?: string;
}

export const noLineage: Lineage<never> = { versions: [], previous: undefined, skipped: [] };

type State<Schema extends LinkedSchema> = Omit<Version<Schema>, 'number'>;

/** `states` are oldest first. */
export function lineageOf<Schema extends LinkedSchema>(states: Iterable<State<Schema>>): Lineage<Schema> {
  const byContent = new Map<string, Version<Schema>>();
  const skipped = new Set<string>();
  let previous: Version<Schema> | undefined;
  let lastText: string | undefined;
  for (const state of states) {
    const { format, schema } = state;
    lastText = schema.document.source.text;
    // Only errors count: a registry reads its stored versions without checking defaults or namespaces.
    if (hasError(format.problemsOf(schema))) {
      skipped.add(state.label);
      continue;
    }
    previous = getOrInsert(byContent, format.contentOf(schema), () => ({ ...state, number: byContent.size + 1 }));
  }
  return { versions: [...byContent.values()], previous, skipped: [...skipped], lastText };
}

/** One text of one file, from one step until another. */
interface Revision extends Entry<SchemaDocument> {
  readonly since: number;
  until: number;
  earlier?: Revision;
}

/** The past of one format's files, in which each version sees the other files as they were then. */
export class History<Schema extends LinkedSchema = LinkedSchema> {
  private readonly wanted = new Set<string>();
  private readonly revisions: Revision[] = [];
  /** A deleted file keeps its last revision, so that its past comes back with it. */
  private readonly latest = new Map<string, Revision>();
  private readonly lineages = new Map<SchemaDocument, Lineage<Schema>>();
  private readonly byKey = once(() => groupByKeys(this.revisions, (it) => this.format.keysOf(it)));
  private readonly byRootName = once(() =>
    groupByKeys(this.latest.values(), (it) => (it.until === Infinity ? this.format.rootNamesOf(it.document) : [])),
  );

  /** `steps` are oldest first. */
  constructor(
    private readonly format: SchemaFormat<Schema>,
    private readonly steps: readonly Step[],
  ) {
    steps.forEach((step, moment) => this.apply(step, moment));
  }

  /** The past of a subject whose file was last known by this path. */
  lineage(subject: SchemaDocument, file = subject.source.file): Lineage<Schema> | undefined {
    const last = this.latest.get(file);
    if (!last) return undefined;
    const make = () => lineageOf(this.statesUpTo(last, subject));
    const former = this.subjectIn(last, subject);
    return former ? getOrInsert(this.lineages, former, make) : make();
  }

  /** The keys that versions have looked up since this was last asked. */
  takeWanted(): string[] {
    const keys = [...this.wanted];
    this.wanted.clear();
    return keys;
  }

  /** The files that have a top-level type of the same name as this document's, after the last step. */
  namesakes(document: SchemaDocument): string[] {
    return this.format
      .rootNamesOf(document)
      .flatMap((name) => this.byRootName().get(name) ?? [])
      .map((it) => it.file);
  }

  private apply({ changes }: Step, moment: number): void {
    const before = (file: string | undefined) => (file === undefined ? undefined : this.latest.get(file));
    const deleted = changes.flatMap(({ file, text }) => (text === undefined && before(file)) || []);
    const added = changes.flatMap(({ file, text, renamedFrom }) => {
      if (text === undefined) return [];
      const read = once(() => this.format.read({ file, text }));
      const revision: Revision = {
        file,
        since: moment,
        until: Infinity,
        get document() {
          return read();
        },
      };
      revision.earlier = before(renamedFrom) ?? before(file) ?? this.movedFrom(deleted, revision);
      return revision;
    });
    for (const ended of [...deleted, ...added.flatMap((it) => it.earlier ?? [])]) {
      ended.until = Math.min(ended.until, moment);
    }
    for (const { earlier } of added) if (earlier) this.latest.delete(earlier.file);
    for (const revision of added) {
      this.latest.set(revision.file, revision);
      this.revisions.push(revision);
    }
  }

  /** A file that was moved and much changed in one step is still known by the name of its type. */
  private movedFrom(deleted: readonly Revision[], added: Revision): Revision | undefined {
    const [name] = deleted.length > 0 ? this.format.rootNamesOf(added.document) : [];
    return name === undefined ? undefined : deleted.find((it) => this.format.rootNamesOf(it.document).includes(name));
  }

  private subjectIn({ document }: Revision, subject: SchemaDocument): SchemaDocument | undefined {
    return this.format.formerSubject ? this.format.formerSubject(subject, document) : document;
  }

  private *statesUpTo(last: Revision, subject: SchemaDocument): Iterable<State<Schema>> {
    const { format } = this;
    const chain: [Revision, SchemaDocument][] = [];
    for (let revision: Revision | undefined = last; revision; revision = revision.earlier) {
      const document = this.subjectIn(revision, chain.at(-1)?.[1] ?? subject);
      if (document) chain.push([revision, document]);
    }
    for (const [{ since, until }, document] of chain.reverse()) {
      for (let moment = since; moment < until;) {
        const consulted = new Set<Revision>();
        // Files are looked up on demand, while the state is examined. Only those that are tell when it changes next.
        yield { format, schema: this.linkAt(document, moment, consulted), label: this.steps[moment]?.label ?? '' };
        moment = nextChange(consulted, moment);
      }
    }
  }

  /** Adds to `consulted` every revision, of any time, that answers to a key which the schema looks up. */
  private linkAt(document: SchemaDocument, moment: number, consulted: Set<Revision>): Schema {
    return this.format.link(document, (key) => {
      this.wanted.add(key);
      const answers = this.byKey().get(key) ?? [];
      for (const revision of answers) consulted.add(revision);
      return answers.filter((it) => it.since <= moment && moment < it.until);
    });
  }
}

function nextChange(revisions: Iterable<Revision>, after: number): number {
  let next = Infinity;
  for (const { since, until } of revisions) {
    if (until > after) next = Math.min(next, since > after ? since : until);
  }
  return next;
}
