// What every thread of the language server runs. The server gives each only one kind of task (see server.ts).
import { parentPort, workerData } from 'node:worker_threads';
import type { Subject } from '../../analysis/fixing/objections';
import type { Analysis } from '../../analysis/results';
import type { Fix } from '../../report/finding';
import { Lines } from '../../workspace/lines';
import { answerAboutSchema, type SchemaQuestion } from '../schema-answers';
import { Snapshot } from '../snapshot';
import { surveyOf } from '../survey/survey';
import { fixAllEdits } from './fix-all-edits';
import type { Reply, Task, ThreadData } from './messages';
import { Mirror } from './mirror';
import { OpenDocuments } from './open-documents';

const reply = (message: Reply): void => parentPort?.postMessage(message);

const mirror = new Mirror((root) => reply({ kind: 'repository', root }));
const documents = new OpenDocuments(
  mirror,
  (error) => reply({ kind: 'log', error }),
  () => Atomics.load((workerData as ThreadData).obsolete, 0) === 1,
);
let surveyedIn: number | undefined;

const aboutSchema = (question: SchemaQuestion, analysis: Analysis) =>
  answerAboutSchema(question, new Snapshot(analysis, new Lines(mirror.workspace.texts), mirror.editor.documents), {
    configFileOf: (file) => mirror.configFileOf(file),
    isClickable: mirror.editor.options.offersSchemaActions === true,
  });

const tasks = {
  analyse: (walkedFile: string | undefined) => documents.analyse(walkedFile),
  /** From the last `analyse`. */
  aboutSchema: (question: SchemaQuestion) => aboutSchema(question, documents.analysis),
  aboutSchemaAlone: async (question: SchemaQuestion) =>
    aboutSchema(question, await mirror.trial().analyse([question.file], new Map())),

  prove: ({ subject, fixes }: { subject: Subject; fixes: readonly Fix[] }) => mirror.trial().proven(subject, fixes),
  fixAll: (file: string) => fixAllEdits(file, mirror.trial()),

  /** Undefined where the last one still stands. */
  async survey(_: undefined) {
    if (surveyedIn === mirror.revision) return undefined;
    surveyedIn = mirror.revision;
    return surveyOf(mirror, (done, total) => reply({ kind: 'progress', progress: { done, total } }));
  },
};

export type Tasks = typeof tasks;

async function perform({ name, argument, editor, disk }: Task): Promise<void> {
  mirror.catchUp(editor, disk);
  reply({ kind: 'done', result: await tasks[name as keyof Tasks](argument as never) });
}

// A failure is left unhandled on purpose: it ends the thread, and the server reports it.
parentPort?.on('message', (task: Task) => void perform(task));
