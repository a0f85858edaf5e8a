/** Which files are whose. Free of imports, so that the editor client can bundle it. */
export interface SourceKind {
  /** VS Code's language id. */
  readonly id: string;
  readonly extensions: readonly string[];
  readonly lineComment: string;
  /** The module path of its tree-sitter grammar. */
  readonly grammar: string;
}

const kotlinGrammar = '@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm';
const typescriptGrammar = 'tree-sitter-typescript/tree-sitter-typescript.wasm';
/** TypeScript with JSX, and without `<T>x` casts. JavaScript has none of those, and may have JSX under any extension. */
const jsxGrammar = 'tree-sitter-typescript/tree-sitter-tsx.wasm';

export const sourceKinds: readonly SourceKind[] = [
  { id: 'python', extensions: ['.py'], lineComment: '#', grammar: 'tree-sitter-python/tree-sitter-python.wasm' },
  { id: 'java', extensions: ['.java'], lineComment: '//', grammar: 'tree-sitter-java/tree-sitter-java.wasm' },
  { id: 'kotlin', extensions: ['.kt'], lineComment: '//', grammar: kotlinGrammar },
  { id: 'go', extensions: ['.go'], lineComment: '//', grammar: 'tree-sitter-go/tree-sitter-go.wasm' },
  { id: 'csharp', extensions: ['.cs'], lineComment: '//', grammar: 'tree-sitter-c-sharp/tree-sitter-c_sharp.wasm' },
  { id: 'typescript', extensions: ['.ts', '.mts', '.cts'], lineComment: '//', grammar: typescriptGrammar },
  { id: 'typescript', extensions: ['.tsx'], lineComment: '//', grammar: jsxGrammar },
  { id: 'javascript', extensions: ['.js', '.mjs', '.cjs', '.jsx'], lineComment: '//', grammar: jsxGrammar },
];

const supportingFile = /(?:\.csproj|\/go\.mod|\/(?:package|[jt]sconfig[\w.-]*)\.json|\/[^/]*settings[^/]*\.json)$/i;

const javaSupportingFile =
  /(?:\/pom\.xml|\/build\.gradle(?:\.kts)?|\/libs\.versions\.toml|\.properties|\/(?:application|bootstrap)[^/]*\.ya?ml|\/resources\/.*\.(?:ya?ml|config))$/;

const isBundle = (file: string): boolean => file.endsWith('js') && /\.(?:min|bundle)\.[cm]?js$/.test(file);

/** With its dot, in lower case: Windows and macOS build `Worker.CS` like any other file. */
export const extensionOf = (file: string): string => file.slice(file.lastIndexOf('.')).toLowerCase();

const kindsByExtension = new Map(sourceKinds.flatMap((kind) => kind.extensions.map((extension) => [extension, kind])));

export const sourceKindOf = (file: string): SourceKind | undefined =>
  isBundle(file) ? undefined : kindsByExtension.get(extensionOf(file));

/** Source, settings and build files: all that the code analysis may read. */
export const isProjectFile = (file: string): boolean =>
  sourceKindOf(file) !== undefined || supportingFile.test(file) || javaSupportingFile.test(file);
