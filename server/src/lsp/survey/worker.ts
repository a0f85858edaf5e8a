// The thread that scans the whole workspace, so that no keystroke or hover waits for that.
import { parentPort } from 'node:worker_threads';
import { Analyser } from '../../analysis/analyser';
import { conclusionOf } from '../../analysis/conclusion';
import { Lesson } from '../../lesson/lesson';
import { graphOf } from '../../topics/picture/build-graph';
import { topicMapOf } from '../../topics/topic-map';
import { Baselines } from '../../workspace/git/baselines';
import { lessonFolder, locateWasm } from '../../workspace/installation';
import { Lines } from '../../workspace/lines';
import { isWithin } from '../../workspace/paths';
import { untitledFolder, Workspace } from '../../workspace/workspace';
import { diagnosticsIn } from '../diagnostics';
import { LessonLinks } from '../lesson-links';
import { Snapshot } from '../snapshot';
import { deliveryTreeOf } from './delivery-tree';
import type { Survey, SurveyReply, SurveyRequest } from './messages';

const workspace = new Workspace([]);
const baselines = new Baselines({ isTrusted: false });
const analyser = new Analyser(workspace, { locateWasm, baselines });
const lesson = new Lesson(lessonFolder);

const reply = (message: SurveyReply): void => parentPort?.postMessage(message);

/** Says whether a change on disk bears on anything that was read. */
function catchUp({ folders, watchedFolders, texts, options, changes, isStale }: SurveyRequest): boolean {
  workspace.setWorkingFolders(folders);
  if (!options.isUntrusted) baselines.trust();
  workspace.mayRunGit = !options.isUntrusted;
  if (isStale) {
    baselines.refresh();
    workspace.forgetUnwatched(watchedFolders);
  }
  for (const file of workspace.texts.inTheEditor().keys()) if (!texts.has(file)) workspace.close(file);
  for (const [file, text] of texts) workspace.texts.open(file, text);
  return changes.filter((path) => workspace.noteChange(path)).length > 0;
}

async function survey({ folders, texts, options }: SurveyRequest): Promise<Survey> {
  const strays = [...texts.keys()].filter(
    (file) => ![untitledFolder, ...folders].some((folder) => isWithin(folder, file)),
  );
  const analysis = await analyser.analyse([...folders, ...strays], {
    mapsTopics: true,
    onProgress: (done, total) => reply({ kind: 'progress', progress: { done, total } }),
  });
  const snapshot = new Snapshot(analysis, new Lines(workspace.texts), new Map());
  const topics = topicMapOf(analysis);
  const { graph, places } = graphOf(topics);
  return {
    tree: deliveryTreeOf(topics, snapshot),
    map: { graph, locations: Object.fromEntries([...places].map(([id, at]) => [id, snapshot.locationOf(at)])) },
    diagnostics: diagnosticsIn(snapshot, new LessonLinks(lesson, options)).filter(
      (each) => each.diagnostics.length > 0,
    ),
    summary: conclusionOf(analysis),
    hasFindings: analysis.problems.length > 0 || analysis.findings.some(({ severity }) => severity !== 'hint'),
  };
}

// A failure is left unhandled on purpose: it ends the thread, and the server reports it.
parentPort?.on('message', (request: SurveyRequest) => {
  if (!catchUp(request) && request.isOptional) reply({ kind: 'done' });
  else void survey(request).then((result) => reply({ kind: 'done', survey: result }));
});
