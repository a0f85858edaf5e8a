import type { EditedTexts } from '../report/edits';
import { memoizeWeak } from '../support/memo';
import type { Sources } from './sources';
import type { Workspace } from './workspace';

/** A view of a workspace in which some files have other texts, so that an edit can be analysed before it is made. */
export class Drafts implements Pick<Workspace, 'select' | 'texts'> {
  edited: EditedTexts = new Map();

  constructor(private readonly workspace: Workspace) {}

  get texts(): Workspace['texts'] {
    return this.workspace.texts;
  }

  select(paths: readonly string[]): ReturnType<Workspace['select']> {
    const { batches, unreadable } = this.workspace.select(paths);
    return { batches: batches.map(({ sources, targets }) => ({ sources: this.over(sources), targets })), unreadable };
  }

  /** The same object each time, since an analysis keeps its results under it. */
  private readonly over = memoizeWeak((sources: Sources): Sources => ({
    files: () => sources.files(),
    read: (file) => this.edited.get(file) ?? sources.read(file),
  }));
}
