// The topic map's page. It draws what the extension sends, and connects the mouse and the keyboard to it.
import type { Point } from '../../server/src/topics/picture/boxes';
import { emptyMapText } from '../../server/src/topics/picture/svg';
import type { FromPage, Picture, ToPage } from '../src/topic-map/messages';
import { Camera, type View } from './camera';
import { Scene, type Drawn } from './scene';
import { showTooltip } from './tooltip';

/** What survives a reload, or a look at another tab. */
interface State {
  /** Absent until the user moves the picture, so that until then it keeps fitting the page. */
  view?: View;
  query: string;
  isOnlyLosing: boolean;
  selected?: string;
}

const ZOOM_STEP = 1.3;
const directions: Readonly<Record<string, Point | undefined>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

function find<Found extends Element>(selector: string, type: new () => Found): Found {
  const found = document.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`The page has no ${selector}.`);
}

const editor = acquireVsCodeApi<State>();
const state: State = editor.getState() ?? { query: '', isOnlyLosing: false };
const [svg, root] = [find('svg', SVGSVGElement), find('svg > g', SVGGElement)];
const [search, losing] = [find('#search', HTMLInputElement), find('#losing', HTMLInputElement)];
const [status, tooltip] = [find('#status', HTMLElement), find('#tooltip', HTMLElement)];
let scene: Scene | undefined;
/** The one item that Tab stops at. */
let current: Drawn | undefined;

const send = (message: FromPage) => editor.postMessage(message);
const remember = (change: Partial<State>) => editor.setState(Object.assign(state, change));

const camera = new Camera(svg, root, () => {
  showTooltip(tooltip, undefined);
  remember({ view: camera.view });
});

function fit(): void {
  if (scene) camera.fit(scene.picture.layout);
  remember({ view: undefined });
}

function summaryOf({ graph, isOnlyLosing }: Picture): string {
  const consumers = graph.nodes.filter((node) => node.kind === 'consumer').length;
  const topics = graph.nodes.filter((node) => node.kind === 'topic' && node.role !== 'unseen').length;
  if (graph.nodes.length > 0) return `Topics: ${topics} · Consumers: ${consumers}`;
  return isOnlyLosing ? 'No consumer is known to lose records' : emptyMapText;
}

function highlight(change: Partial<State> = {}): void {
  remember(change);
  if (!scene) return;
  const matches = state.query.trim() ? scene.matching(state.query) : undefined;
  scene.highlight(scene.items.get(state.selected ?? ''), matches);
  status.textContent = matches ? `Found: ${matches.length}` : summaryOf(scene.picture);
}

function makeCurrent(item: Drawn | undefined): void {
  if (current) current.element.tabIndex = -1;
  current = item;
  if (current) current.element.tabIndex = 0;
}

function moveTo(item: Drawn | undefined): void {
  if (!item) return;
  camera.reveal(item.box);
  item.element.focus({ preventScroll: true });
}

function draw(picture: Picture): void {
  const before = scene;
  if (JSON.stringify(picture) === JSON.stringify(before?.picture)) return highlight();
  const hadFocus = svg.contains(document.activeElement);
  const after = (scene = new Scene(root, picture));
  // Where boxes come or go, the one that the user is looking at stays where it is on the screen.
  const survivors = [...(before?.items.values() ?? [])].filter(({ id }) => after.items.has(id));
  const old = survivors.find(({ id }) => id === state.selected) ?? before?.nearestTo(camera.centre, survivors);
  const moved = old && after.items.get(old.id);
  const isOtherPicture = before && (!moved || before.picture.isOnlyLosing !== picture.isOnlyLosing);
  if (isOtherPicture || !state.view) fit();
  else if (old && moved) camera.panBy({ x: old.box.x - moved.box.x, y: old.box.y - moved.box.y });
  else camera.view = state.view;
  makeCurrent(after.items.get(current?.id ?? state.selected ?? '') ?? after.nearestTo({ x: 0, y: 0 }));
  if (hadFocus && document.hasFocus()) current?.element.focus({ preventScroll: true });
  highlight();
}

/** A topic is traced, and anything else is opened. */
function activate(item: Drawn | undefined): void {
  if (!item || (item.id === item.node.id && item.node.kind === 'topic')) toggleTrace(item);
  else send({ kind: 'open', id: item.id });
}

function toggleTrace(item: Drawn | undefined): void {
  highlight({ selected: item?.id === state.selected ? undefined : item?.id });
}

const shortcuts: Readonly<Record<string, (() => void) | undefined>> = {
  Enter: () => activate(current),
  ' ': () => toggleTrace(current),
  Escape: () => highlight({ selected: undefined, query: (search.value = '') }),
  '+': () => camera.zoomBy(ZOOM_STEP),
  '=': () => camera.zoomBy(ZOOM_STEP),
  '-': () => camera.zoomBy(1 / ZOOM_STEP),
  '0': fit,
  '/': () => search.select(),
};

document.addEventListener('keydown', (event) => {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  const isForControl =
    target === search ||
    (target instanceof HTMLElement && target !== document.body && (key === ' ' || key === 'Enter'));
  if (ctrlKey || metaKey || altKey || (isForControl && key !== 'Escape')) return;
  const direction = directions[key];
  const step =
    direction &&
    (() =>
      moveTo(current && (svg.contains(document.activeElement) ? scene?.neighbourOf(current, direction) : current)));
  const action = step ?? shortcuts[key];
  if (action) event.preventDefault();
  action?.();
});

search.addEventListener('input', () => highlight({ query: search.value, selected: undefined }));
search.addEventListener('keydown', (event) => {
  if (event.key !== 'Enter' && event.key !== 'ArrowDown') return;
  event.stopPropagation();
  const matches = scene?.matching(state.query) ?? [];
  // Enter steps through the matches, and the arrow goes into the map.
  const place = matches.findIndex((item) => item === current);
  const next = matches[(event.key === 'Enter' ? place + 1 : Math.max(place, 0)) % matches.length];
  if (event.key === 'ArrowDown') return moveTo(next ?? current);
  if (!next) return;
  makeCurrent(next);
  camera.reveal(next.box);
  showTooltip(tooltip, next);
});
losing.addEventListener('change', () => {
  remember({ isOnlyLosing: losing.checked });
  status.textContent = 'Drawing…';
  send({ kind: 'draw', isOnlyLosing: losing.checked });
});

const buttons = {
  '#zoom-in': shortcuts['+'],
  '#zoom-out': shortcuts['-'],
  '#fit': fit,
  '#export': () => send({ kind: 'export' }),
};
for (const [selector, action] of Object.entries(buttons))
  find(selector, HTMLElement).addEventListener('click', () => action?.());

svg.addEventListener('click', ({ target }) => {
  const item = scene?.itemAt(target);
  if (item) makeCurrent(item);
  activate(item);
});
svg.addEventListener('pointerover', ({ target, buttons }) =>
  showTooltip(tooltip, buttons ? undefined : scene?.itemAt(target)),
);
svg.addEventListener('pointerleave', () => showTooltip(tooltip, undefined));
// On the document, since a browser makes any SVG element with a focus listener a stop for Tab.
document.addEventListener('focusin', ({ target }) => {
  const item = scene?.itemAt(target);
  if (item) makeCurrent(item);
  if (item?.element.matches(':focus-visible') && document.hasFocus()) camera.reveal(item.box);
  showTooltip(tooltip, item);
});
addEventListener('resize', () => !state.view && fit());
addEventListener('message', ({ data }: MessageEvent<ToPage>) => {
  if ('picture' in data) draw(data.picture);
  else status.textContent = `The map could not be drawn: ${data.failure}`;
});

search.value = state.query;
losing.checked = state.isOnlyLosing;
send({ kind: 'draw', isOnlyLosing: state.isOnlyLosing });
