import { schemaBox, type Box, type Point } from '../../server/src/topics/picture/boxes';
import { streamOf, type Item, type MapNode } from '../../server/src/topics/picture/graph';
import { drawingOf } from '../../server/src/topics/picture/svg';
import type { Picture } from '../src/topic-map/messages';
import { centreOf } from './camera';

/** A node, or one of a topic's schemas, as it is drawn. */
export interface Drawn extends Item {
  readonly node: MapNode;
  readonly box: Box;
  readonly element: SVGElement;
}

const nearest = (items: Iterable<Drawn>, distanceOf: (centre: Point) => number): Drawn | undefined =>
  [...items]
    .map((item) => ({ item, distance: distanceOf(centreOf(item.box)) }))
    .filter(({ distance }) => distance < Infinity)
    .sort((a, b) => a.distance - b.distance)[0]?.item;

/** One picture in the page, and the questions that are asked of it. */
export class Scene {
  readonly items = new Map<string, Drawn>();

  constructor(
    private readonly root: SVGGElement,
    readonly picture: Picture,
  ) {
    const { graph, layout } = picture;
    root.innerHTML = drawingOf(graph, layout);
    const elements = new Map([...root.querySelectorAll<SVGElement>('.item')].map((each) => [each.dataset.id, each]));
    for (const node of graph.nodes) {
      for (const [place, item] of [node, ...(node.kind === 'topic' ? node.schemas : [])].entries()) {
        const [element, box] = [elements.get(item.id), layout.boxes[node.id]];
        if (!element || !box) continue;
        // The page has a tooltip of its own, which the keyboard gets too.
        element.querySelector('title')?.remove();
        element.setAttribute('role', 'button');
        element.setAttribute('aria-label', item.tooltip);
        element.tabIndex = -1;
        this.items.set(item.id, { ...item, node, element, box: place === 0 ? box : schemaBox(box, place - 1) });
      }
    }
  }

  itemAt(target: EventTarget | null): Drawn | undefined {
    return this.items.get((target instanceof Element && target.closest<SVGElement>('.item')?.dataset.id) || '');
  }

  matching(query: string): Drawn[] {
    const wanted = query.trim().toLowerCase();
    const textOf = ({ id, name, node }: Drawn) =>
      id === node.id ? [name, node.service, node.kind === 'consumer' ? node.verdict : ''].join('\n') : name;
    return wanted ? [...this.items.values()].filter((item) => textOf(item).toLowerCase().includes(wanted)) : [];
  }

  nearestTo({ x, y }: Point, among: Iterable<Drawn> = this.items.values()): Drawn | undefined {
    return nearest(among, (centre) => Math.hypot(centre.x - x, centre.y - y));
  }

  /** Left and right follow an arrow where there is one. Else it is the nearest item in that direction. */
  neighbourOf(from: Drawn, direction: Point): Drawn | undefined {
    const origin = centreOf(from.box);
    const [near, far] = direction.x > 0 ? (['from', 'to'] as const) : (['to', 'from'] as const);
    const edges = direction.x === 0 ? [] : this.picture.graph.edges.filter((edge) => edge[near] === from.node.id);
    const linked = edges.flatMap((edge) => this.items.get(edge[far]) ?? []);
    return (
      this.nearestTo(origin, linked) ??
      nearest(this.items.values(), ({ x, y }) => {
        const [ahead, aside] = [
          (x - origin.x) * direction.x + (y - origin.y) * direction.y,
          (x - origin.x) * direction.y + (y - origin.y) * direction.x,
        ];
        return ahead > 0 ? ahead + 3 * Math.abs(aside) : Infinity;
      })
    );
  }

  /** Dims all but the matches of a search, and the way up and down stream from the selected node. */
  highlight(selected: Drawn | undefined, matches: readonly Drawn[] | undefined): void {
    const stream = selected && streamOf(selected.node.id, this.picture.graph);
    const ways = stream ? [stream.up, stream.down] : [];
    const found = new Set(matches?.map(({ node }) => node.id));
    const dimsAny = selected !== undefined || matches !== undefined;
    for (const item of this.items.values()) {
      const { classList } = item.element;
      classList.toggle('dim', dimsAny && ![found, ...ways].some((ids) => ids.has(item.node.id)));
      classList.toggle('marked', item === selected || matches?.includes(item) === true);
    }
    for (const { classList, dataset } of this.root.querySelectorAll<SVGElement>('.edge')) {
      const isOnTheWay = ways.some((ids) => ids.has(dataset.from ?? '') && ids.has(dataset.to ?? ''));
      classList.toggle('dim', dimsAny && !isOnTheWay);
    }
  }
}
