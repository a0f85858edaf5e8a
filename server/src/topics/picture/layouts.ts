import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { shapeOf, type Layout } from './boxes';
import type { MapGraph } from './graph';

/** Enough to switch a filter on and off, or to undo an edit, at no cost. */
const KEPT_LAYOUTS = 4;

/** Lays graphs out on another thread. A graph that differs only in its verdicts gets the very same layout. */
export class Layouts {
  private readonly recent = new Map<string, Layout>();

  constructor(private readonly workerFile: string) {}

  async of(graph: MapGraph): Promise<Layout> {
    const shape = shapeOf(graph);
    const key = JSON.stringify(shape);
    let layout = this.recent.get(key);
    // The library recurses along each chain of boxes.
    const options = { workerData: shape, resourceLimits: { stackSizeMb: 64 } };
    layout ??= ((await once(new Worker(this.workerFile, options), 'message')) as [Layout])[0];
    this.recent.delete(key);
    this.recent.set(key, layout);
    for (const old of [...this.recent.keys()].slice(0, -KEPT_LAYOUTS)) this.recent.delete(old);
    return layout;
  }
}
