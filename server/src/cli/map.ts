import type { Analysis } from '../analysis/results';
import { mermaidOf } from '../topics/mermaid';
import { graphOf } from '../topics/picture/build-graph';
import type { MapGraph } from '../topics/picture/graph';
import { Layouts } from '../topics/picture/layouts';
import { svgOf } from '../topics/picture/svg';
import { topicMapOf } from '../topics/topic-map';
import { layoutWorkerFile } from '../workspace/installation';
import { analysePaths, type PathOptions } from './analyse-paths';
import { conclude } from './conclude';

export const mapFormats = {
  mermaid: (graph: MapGraph) => Promise.resolve(mermaidOf(graph)),
  svg: async (graph: MapGraph) => svgOf(graph, await new Layouts(layoutWorkerFile).of(graph)),
};

export interface MapOptions extends PathOptions {
  readonly format: keyof typeof mapFormats;
}

export const drawMap = (analysis: Analysis, format: MapOptions['format']): Promise<string> =>
  mapFormats[format](graphOf(topicMapOf(analysis)).graph);

export async function map(paths: readonly string[], options: MapOptions): Promise<number> {
  const { analysis, places } = await analysePaths(paths, { ...options, needsNoBaseline: true }, { mapsTopics: true });
  process.stdout.write(await drawMap(analysis, options.format));
  // The diagram does not judge schema changes, so what git could not show is no loss to it.
  return conclude({ ...analysis, schemas: [] }, places, []);
}
