import { SnippetString, TextEdit, Uri, workspace, type Position, type TextDocument } from 'vscode';
import { getOrInsert } from '../../../server/src/support/memo';
import { decode } from '../../../server/src/workspace/disk';
import { folderOf, isWithin } from '../../../server/src/workspace/paths';
import { readBuildFiles, type BuildFile } from '../build-files';
import {
  clientsIn,
  isSnippetLanguage,
  parseSnippets,
  ranked,
  snippetLanguages,
  withTopics,
  type Snippet,
} from './catalogue';
import { importsFor } from './imports';

/** A dependency that was added just now shows after this long. */
const BUILD_FILES_AGE_IN_MS = 30_000;

/** Which snippets fit a document, and the edits that put one into it. */
export class Offers {
  /** The workspace's topics, as of the last scan. */
  topics: readonly string[] = [];
  private readonly files = new Map<string, Thenable<Snippet[]>>();
  private buildFiles: { readonly readAt: number; readonly all: Promise<BuildFile[]> } | undefined;

  constructor(private readonly extension: Uri) {}

  /** Best first. `used` are the clients that the document imports, or else that the nearest build file names. */
  async of(document: TextDocument): Promise<{ snippets: Snippet[]; used: string[] }> {
    if (!isSnippetLanguage(document.languageId)) return { snippets: [], used: [] };
    const file = Uri.joinPath(this.extension, 'snippets', `${snippetLanguages[document.languageId]}.code-snippets`);
    const all = await getOrInsert(this.files, file.path, () =>
      workspace.fs.readFile(file).then((bytes) => parseSnippets(decode(bytes))),
    );
    if (!this.buildFiles || Date.now() - this.buildFiles.readAt > BUILD_FILES_AGE_IN_MS)
      this.buildFiles = { readAt: Date.now(), all: readBuildFiles() };
    const nearness = ({ uri }: BuildFile) =>
      isWithin(folderOf(uri.path), document.uri.path) ? folderOf(uri.path).length : 0;
    const builds = (await this.buildFiles.all).toSorted((a, b) => nearness(b) - nearness(a));
    const used = clientsIn([document.getText(), ...builds.map(({ text }) => text)], all);
    return { snippets: ranked(all, used), used };
  }

  /** For a snippet that is to start at `start`. */
  editsOf(
    { template, imports }: Snippet,
    document: TextDocument,
    start: Position,
  ): { body: SnippetString; edits: TextEdit[] } {
    const { languageId } = document;
    const offset = document.offsetAt(start);
    const added = isSnippetLanguage(languageId)
      ? importsFor(imports, languageId, document.getText(), offset)
      : undefined;
    const body = withTopics(template, this.topics);
    // Two edits at one place, as in an empty file, would have no order.
    if (added?.offset === offset) return { body: new SnippetString(`${added.text.trimEnd()}\n\n${body}`), edits: [] };
    return {
      body: new SnippetString(body),
      edits: added ? [TextEdit.insert(document.positionAt(added.offset), added.text)] : [],
    };
  }
}
