import type { PublishDiagnosticsParams } from 'vscode-languageserver';
import type { Wishes } from '../../analysis/analyser';
import { conclusionOf } from '../../analysis/conclusion';
import { Lesson } from '../../lesson/lesson';
import { graphOf } from '../../topics/picture/build-graph';
import { topicMapOf } from '../../topics/topic-map';
import { lessonFolder } from '../../workspace/installation';
import { Lines } from '../../workspace/lines';
import { isWithin } from '../../workspace/paths';
import { untitledFolder } from '../../workspace/workspace';
import { diagnosticsIn } from '../diagnostics';
import { LessonLinks } from '../lesson-links';
import type { CheckResult, DeliveryTree, TopicMap } from '../protocol';
import { Snapshot } from '../snapshot';
import type { Mirror } from '../threads/mirror';
import { deliveryTreeOf } from './delivery-tree';

/** What the editor shows of the whole workspace. */
export interface Survey extends CheckResult {
  readonly tree: DeliveryTree;
  readonly map: TopicMap;
  /** Only of files that have any. */
  readonly diagnostics: readonly PublishDiagnosticsParams[];
}

const lesson = new Lesson(lessonFolder);

export async function surveyOf(mirror: Mirror, onProgress: Wishes['onProgress']): Promise<Survey> {
  const { folders, documents, options } = mirror.editor;
  const strays = [...documents.keys()].filter(
    (file) => ![untitledFolder, ...folders].some((folder) => isWithin(folder, file)),
  );
  const analysis = await mirror.analyser.analyse([...folders, ...strays], { mapsTopics: true, onProgress });
  const snapshot = new Snapshot(analysis, new Lines(mirror.workspace.texts), new Map());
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
