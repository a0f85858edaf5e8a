import type { Node } from 'jsonc-parser';
import { integerOf, itemsOf, member, stringOf } from '../../json';
import { splitName, strictName } from '../../names';
import { spanOf, type Source } from '../../source';
import { readSyntax } from '../../syntax/json-syntax';
import { quote } from '../../wording';
import {
  isPrimitiveName,
  type AvroType,
  type Document,
  type EnumType,
  type Field,
  type NamedType,
  type Naming,
  type Problem,
  type Reference,
  type UnionType,
} from '../model';
import { bindLocally } from './bind-locally';

const unicodeName = /^[\p{L}_][\p{L}\p{Nd}_]*$/u;
const largestSize = 2 ** 31 - 1;

export const sortOrders = ['ascending', 'descending', 'ignore'];

/** Reads what Avro's Java parser reads. It never throws: whatever is wrong becomes a problem. */
export function readDocument(source: Source): Document {
  const syntax = readSyntax(source);
  const reader = new TypeReader(source);
  const root: AvroType = syntax.root
    ? reader.type(syntax.root, '')
    : { kind: 'broken', source, node: { type: 'null', offset: 0, length: 0 } };
  const { references, unions } = reader;
  const definitions = reader.definitions.sort((a, b) => a.node.offset - b.node.offset);
  const local = bindLocally(definitions, references);
  // The tree of broken JSON is the parser's guess, also ahead of the fault: in `"type": }` the field has no type.
  const problems = syntax.problems.length > 0 ? syntax.problems : [...reader.problems, ...local.problems];
  return {
    source,
    root,
    tops: [root],
    imports: [],
    definitions,
    references,
    unions,
    bindings: local.bindings,
    problems,
  };
}

export class TypeReader {
  readonly definitions: NamedType[] = [];
  readonly references: Reference[] = [];
  readonly unions: UnionType[] = [];
  readonly problems: Problem[] = [];

  constructor(private readonly source: Source) {}

  type(node: Node, namespace: string): AvroType {
    const { source } = this;
    if (node.type === 'string') return this.byName(node, node, namespace);
    if (node.type === 'array') {
      const branches = itemsOf(node).map((branch) => this.type(branch, namespace));
      const union: UnionType = { kind: 'union', source, node, branches };
      this.unions.push(union);
      return union;
    }
    if (node.type === 'null') return this.broken(node, 'The null type is written in quotes: "null".');
    if (node.type !== 'object') return this.broken(node, 'A type is a name in quotes, an object, or a list of types.');

    const kindNode = member(node, 'type');
    if (!kindNode) return this.broken(node, 'This type does not say what it is: add "type".');
    const kind = stringOf(kindNode);
    switch (kind) {
      case undefined:
        return this.broken(kindNode, 'Inside a type, "type" must be a name: drop the object around this.');
      case 'array':
      case 'map': {
        const key = kind === 'array' ? 'items' : 'values';
        const element = member(node, key);
        if (!element) return this.broken(kindNode, `This ${kind} does not say what it holds: add "${key}".`);
        return { kind, source, node, element: this.type(element, namespace) };
      }
      case 'record':
      case 'error':
      case 'enum':
      case 'fixed': {
        const nameNode = member(node, 'name');
        if (nameNode?.type !== 'string') return this.broken(nameNode ?? kindNode, `This ${kind} needs a "name".`);
        const type = this.definition(kind, this.naming(node, nameNode, namespace));
        this.definitions.push(type);
        return type;
      }
      default:
        return this.byName(node, kindNode, namespace);
    }
  }

  private byName(node: Node, nameNode: Node, namespace: string): AvroType {
    const { source } = this;
    const name = String(nameNode.value);
    if (isPrimitiveName(name)) return { kind: name, source, node };
    const candidates = [...new Set([splitName(name, namespace).fullName, name])];
    const reference: Reference = { kind: 'reference', source, node, name, nameNode, candidates };
    this.references.push(reference);
    return reference;
  }

  private naming(node: Node, nameNode: Node, enclosing: string): Naming {
    const written = String(nameNode.value);
    const namespaceNode = member(node, 'namespace');
    const names = splitName(written, stringOf(namespaceNode) ?? enclosing);
    this.checkName(nameNode, names.name, 'type name');
    if (isPrimitiveName(names.fullName))
      this.report(nameNode, `${quote(names.name)} is a built-in type: pick another name.`);

    const statedAt = written.includes('.') ? nameNode : namespaceNode;
    if (statedAt && names.namespace && !names.namespace.split('.').every((part) => strictName.test(part))) {
      const message = `Recent registries refuse the namespace ${quote(names.namespace)}: use letters, digits and _ between its dots.`;
      this.report(statedAt, message, 'warning');
    }
    const aliases = this.strings(node, 'aliases').map((aliasNode) => {
      const alias = splitName(String(aliasNode.value), names.namespace);
      this.checkName(aliasNode, alias.name, 'type alias');
      return alias.fullName;
    });
    return { ...names, source: this.source, node, nameNode, aliases };
  }

  private definition(kind: NamedType['kind'] | 'error', naming: Naming): NamedType {
    const { node, name, nameNode } = naming;
    if (kind === 'fixed') {
      const sizeNode = member(node, 'size');
      const size = Number(integerOf(this.source, sizeNode) ?? -1);
      if (size < 0 || size > largestSize) {
        this.report(sizeNode ?? nameNode, `${quote(name)} needs a "size": a whole number of bytes, without quotes.`);
      }
      return { ...naming, kind, size };
    }

    const listKey = kind === 'enum' ? 'symbols' : 'fields';
    const list = member(node, listKey);
    if (!list) this.report(nameNode, `${quote(name)} needs a list of "${listKey}".`);
    if (kind === 'enum') return this.enumeration(naming);

    if (list && list.type !== 'array') this.report(list, '"fields" must be a list, in [ ].');
    const fields = itemsOf(list).flatMap((field) => this.field(field, naming.namespace) ?? []);
    this.checkDistinct(
      fields.map((field) => field.nameNode),
      'field',
    );
    return { ...naming, kind: 'record', fields };
  }

  private enumeration(naming: Naming): EnumType {
    const { node } = naming;
    const nodes = this.strings(node, 'symbols');
    for (const symbol of nodes) this.checkName(symbol, String(symbol.value), 'symbol');
    this.checkDistinct(nodes, 'symbol');
    const symbols = nodes.map((symbol) => String(symbol.value));
    const type: EnumType = { ...naming, kind: 'enum', symbols, default: stringOf(member(node, 'default')) };
    if (type.default !== undefined && !symbols.includes(type.default)) {
      const message = `The default ${quote(type.default)} is not a symbol of this enum: add it, or name one that is.`;
      this.problems.push({
        severity: 'error',
        message,
        at: spanOf(this.source, member(node, 'default') ?? node),
        subject: type,
      });
    }
    return type;
  }

  private field(node: Node, namespace: string): Field | undefined {
    const nameNode = member(node, 'name');
    if (nameNode?.type !== 'string') {
      this.report(nameNode ?? node, 'A field is an object with a "name" in quotes and a "type".');
      return undefined;
    }
    const name = String(nameNode.value);
    this.checkName(nameNode, name, 'field name');
    const order = member(node, 'order');
    if (order && !sortOrders.includes(stringOf(order)?.toLowerCase() ?? '')) {
      this.report(order, '"order" must be "ascending", "descending" or "ignore".');
    }
    const typeNode = member(node, 'type');
    return {
      kind: 'field',
      source: this.source,
      node,
      name,
      nameNode,
      type: typeNode ? this.type(typeNode, namespace) : this.broken(nameNode, `${quote(name)} needs a "type".`),
      aliases: [...new Set(this.strings(node, 'aliases').map((alias) => String(alias.value)))],
      default: member(node, 'default'),
    };
  }

  private strings(owner: Node, key: string): Node[] {
    const list = member(owner, key);
    const stray = list?.type === 'array' ? itemsOf(list).find((item) => item.type !== 'string') : list;
    if (stray) this.report(stray, `"${key}" must be a list of names in quotes, in [ ].`);
    return itemsOf(list).filter((item) => item.type === 'string');
  }

  private checkName(node: Node, name: string, role: string): void {
    if (strictName.test(name)) return;
    if (unicodeName.test(name)) {
      this.report(node, `Recent registries refuse the ${role} ${quote(name)}: keep to ASCII letters.`, 'warning');
    } else {
      this.report(node, `${quote(name)} is not a legal ${role}: use letters, digits and _, and no digit first.`);
    }
  }

  private checkDistinct(names: readonly Node[], role: string): void {
    const seen = new Set<string>();
    for (const node of names) {
      const name = String(node.value);
      if (seen.has(name)) this.report(node, `There is already a ${role} ${quote(name)}: rename or remove one.`);
      seen.add(name);
    }
  }

  private broken(node: Node, message: string): AvroType {
    this.report(node, message);
    return { kind: 'broken', source: this.source, node };
  }

  private report(node: Node, message: string, severity: Problem['severity'] = 'error'): void {
    this.problems.push({ severity, message, at: spanOf(this.source, node) });
  }
}
