import { parseTree, type Node as JsonNode, type ParseError } from 'jsonc-parser';
import type { Node } from 'web-tree-sitter';
import { parseAllDocuments } from 'yaml';
import { isYaml } from './java/settings-files';
import { languageOf } from './languages';
import { ParsedFiles } from './parsed-files';
import { partsOf } from './syntax';

/** What an edit must not add to a file, as counts. */
export interface SyntaxFaults {
  /** Syntax errors, and keys that a section of settings has twice. */
  readonly errors: number;
  /** Statements that follow a jump in their block. */
  readonly deadStatements: number;
}

const jumps = ['break', 'continue', 'return', 'throw', 'raise'].map((word) => `${word}_statement`);

/** What may follow a jump and still run, or is no code: a hoisted function, a label, the next case, an `#else`. */
const reachable = /function|label|case|default|clause|^preproc/;

function isDead(statement: Node | undefined, jump: Node): boolean {
  // In `if (a) return; else b();` the two are siblings, and both fields of the `if`.
  const isInList = !jump.parent?.type.endsWith('_statement');
  return statement !== undefined && isInList && !reachable.test(statement.type);
}

const errorsUnder = (node: Node): number =>
  node.isError || node.isMissing
    ? 1
    : node.children.reduce((sum, child) => sum + (child.hasError || child.isMissing ? errorsUnder(child) : 0), 0);

function faultsOfTree(root: Node): SyntaxFaults {
  const following = (jump: Node) => partsOf(jump.parent).find(({ startIndex }) => startIndex >= jump.endIndex);
  return {
    errors: errorsUnder(root),
    deadStatements: root.descendantsOfType(jumps).filter((jump) => isDead(following(jump), jump)).length,
  };
}

function repeatedKeys({ type, children = [] }: JsonNode): number {
  const keys = type === 'object' ? children.map((property): unknown => property.children?.[0]?.value) : [];
  return children.reduce((sum, child) => sum + repeatedKeys(child), keys.length - new Set(keys).size);
}

function errorsInSettings(file: string, text: string): number {
  if (isYaml(file)) return parseAllDocuments(text).reduce((sum, { errors }) => sum + errors.length, 0);
  if (!/\.(?:json|avsc)$/.test(file)) return 0;
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  return errors.length + (root ? repeatedKeys(root) : 0);
}

/** Parses texts that are on no disk. */
export class SyntaxChecker {
  private files: readonly string[] = [];
  private text = '';
  private readonly parsed: ParsedFiles;

  constructor(locateWasm: (modulePath: string) => string) {
    this.parsed = new ParsedFiles({ files: () => this.files, read: () => this.text }, locateWasm);
  }

  async faultsOf(file: string, text: string): Promise<SyntaxFaults> {
    const language = languageOf(file);
    if (!language) return { errors: errorsInSettings(file, text), deadStatements: 0 };
    this.files = [file];
    await this.parsed.loadGrammars(language);
    this.text = text;
    this.parsed.refresh();
    const root = this.parsed.syntax(file)?.root;
    return root ? faultsOfTree(root) : { errors: Infinity, deadStatements: 0 };
  }
}
