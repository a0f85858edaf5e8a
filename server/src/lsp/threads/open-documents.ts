import { Interruption } from '../../analysis/interruption';
import { merge, type Analysis } from '../../analysis/results';
import { wholeFileError } from '../../report/problem';
import { causeOf } from '../../workspace/disk';
import type { SnapshotData } from '../snapshot';
import type { Mirror } from './mirror';

function addFilesNamedIn(data: unknown, files: Set<string>): void {
  if (typeof data !== 'object' || data === null) return;
  if ('file' in data && typeof data.file === 'string') files.add(data.file);
  for (const part of Object.values(data)) addFilesNamedIn(part, files);
}

/** The analysis of the open documents, on the thread that makes it. */
export class OpenDocuments {
  /** Whole, unlike the server's copy: a schema's report has functions in it, and cannot leave the thread. */
  analysis = merge([]);
  private analysed: { readonly revision: number; readonly walkedFile: string | undefined } | undefined;

  constructor(
    private readonly mirror: Mirror,
    private readonly log: (error: unknown) => void,
    private readonly isObsolete: () => boolean,
  ) {}

  /** Undefined where the last answer still stands. `walkedFile` has the consumer whose crash marks are shown. */
  async analyse(walkedFile: string | undefined): Promise<SnapshotData | 'interrupted' | undefined> {
    const { revision, editor } = this.mirror;
    if (this.analysed?.revision === revision && this.analysed.walkedFile === walkedFile) return undefined;
    try {
      this.analysis = await this.analyseFiles([...editor.documents.keys()], walkedFile);
    } catch (error) {
      if (error instanceof Interruption) return 'interrupted';
      throw error;
    }
    this.analysed = { revision, walkedFile };
    return this.dataOf(this.analysis);
  }

  /** If the engine throws, each file is tried alone, so that one bad file leaves the others their answers. */
  private async analyseFiles(files: readonly string[], walkedFile: string | undefined): Promise<Analysis> {
    try {
      const walksThrough = (file: string) => file === walkedFile;
      return await this.mirror.analyser.analyse(files, {
        walksThrough,
        isForEditor: true,
        isObsolete: this.isObsolete,
      });
    } catch (error) {
      if (error instanceof Interruption) throw error;
      if (files.length > 1) {
        const parts: Analysis[] = [];
        for (const file of files) parts.push(await this.analyseFiles([file], walkedFile));
        return merge(parts);
      }
      this.log(error);
      const message = `Not checked: Oncewise failed (${causeOf(error)}). Its log has the details.`;
      return merge([{ problems: files.map((file) => wholeFileError(file, message)) }]);
    }
  }

  private dataOf(whole: Analysis): SnapshotData {
    const { editor, workspace } = this.mirror;
    const analysis = { ...whole, schemas: [], summaries: [], compactions: [] };
    const settleable = analysis.verdicts.flatMap(({ doubts }) =>
      doubts.flatMap(({ at, call }) => (call ? at.file : [])),
    );
    const declarable = [...analysis.unanalysed, ...analysis.unread].flatMap(({ at, entry }) => (entry ? at.file : []));
    const configFiles = new Map(
      [...new Set([...settleable, ...declarable])].map((file) => [file, this.mirror.configFileOf(file)]),
    );
    const files = new Set([...editor.documents.keys(), ...configFiles.values()]);
    addFilesNamedIn(analysis, files);
    return {
      analysis,
      texts: new Map([...files].map((file) => [file, workspace.texts.read(file)])),
      documents: new Map([...editor.documents].map(([file, { uri, version }]) => [file, { uri, version }])),
      schemaFiles: new Set(whole.schemas.map(({ file }) => file)),
      configFiles,
    };
  }
}
