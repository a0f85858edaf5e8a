import { isDeepStrictEqual } from 'node:util';
import { Analyser } from '../../analysis/analyser';
import { Trial } from '../../analysis/fixing/trial';
import { once } from '../../support/memo';
import { configFileName } from '../../workspace/file-kinds';
import { Baselines } from '../../workspace/git/baselines';
import { locateWasm } from '../../workspace/installation';
import { childOf, folderOf, isWithin } from '../../workspace/paths';
import { Workspace } from '../../workspace/workspace';
import type { DiskNews, EditorState } from './messages';

/** A thread's own copy of the workspace, with the analysers that keep results about it. */
export class Mirror {
  readonly workspace = new Workspace([]);
  readonly analyser: Analyser;
  readonly trial: () => Trial;
  editor: EditorState = { folders: [], watchedFolders: [], documents: new Map(), options: {} };
  /** Grows whenever something changes that an answer may depend on. */
  revision = 0;
  private readonly baselines: Baselines;

  constructor(onRepository: (root: string) => void) {
    this.baselines = new Baselines({ isTrusted: false, onRepository: (root) => Promise.resolve(onRepository(root)) });
    const options = { locateWasm, baselines: this.baselines };
    this.analyser = new Analyser(this.workspace, options);
    this.trial = once(() => Trial.in(this.workspace, options));
  }

  catchUp(editor: EditorState, { paths, wasSaved, isStale }: DiskNews): void {
    const { workspace } = this;
    if (!isDeepStrictEqual(editor, this.editor)) this.follow(editor);
    const hasForgotten = (wasSaved === true || isStale === true) && workspace.forgetUnwatched(editor.watchedFolders);
    if (isStale || hasForgotten) this.baselines.refresh();
    const relevant = [...paths].filter((path) => workspace.noteChange(path));
    if (isStale || hasForgotten || relevant.length > 0) this.revision++;
  }

  /** The configuration that applies to a file, or the place for a new one. */
  configFileOf(file: string): string {
    return (
      this.analyser.configFileOf(file) ??
      childOf(this.editor.folders.find((folder) => isWithin(folder, file)) ?? folderOf(file), configFileName)
    );
  }

  private follow(editor: EditorState): void {
    const { workspace, editor: before } = this;
    const { folders, documents, options } = (this.editor = editor);
    if (!isDeepStrictEqual(folders, before.folders)) workspace.setWorkingFolders(folders);
    if (!options.isUntrusted) this.baselines.trust();
    workspace.mayRunGit = !options.isUntrusted;
    for (const file of before.documents.keys()) if (!documents.has(file)) workspace.close(file);
    for (const [file, { text }] of documents)
      if (text !== before.documents.get(file)?.text) workspace.texts.open(file, text);
    this.revision++;
  }
}
