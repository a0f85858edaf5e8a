import { select } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform } from 'd3-zoom';
import type { Box, Point } from '../../server/src/topics/picture/boxes';

/** What part of the picture is on the screen: `k` is the scale, and `x` and `y` the offset in pixels. */
export interface View extends Point {
  readonly k: number;
}

/** Below this scale no text can be read, so none is drawn, which keeps a large map smooth. */
const LEGIBLE = 0.3;
const LARGEST_FIT = 1.15;
const MARGIN = 24;

export const centreOf = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 });

/** Pans and zooms by mouse, wheel and touch, or on request. */
export class Camera {
  private readonly behaviour = zoom<SVGSVGElement, unknown>().scaleExtent([0.005, 4]).clickDistance(4);

  constructor(
    private readonly svg: SVGSVGElement,
    scene: SVGGElement,
    moved: () => void,
  ) {
    this.behaviour.on('zoom', () => {
      scene.setAttribute('transform', zoomTransform(svg).toString());
      svg.classList.toggle('far', this.view.k < LEGIBLE);
      moved();
    });
    select(svg).call(this.behaviour).on('dblclick.zoom', null);
  }

  get view(): View {
    const { x, y, k } = zoomTransform(this.svg);
    return { x, y, k };
  }

  set view({ x, y, k }: View) {
    this.behaviour.transform(select(this.svg), zoomIdentity.translate(x, y).scale(k));
  }

  /** The point of the picture that is in the middle of the screen. */
  get centre(): Point {
    const [x, y] = zoomTransform(this.svg).invert([this.svg.clientWidth / 2, this.svg.clientHeight / 2]);
    return { x, y };
  }

  zoomBy(factor: number): void {
    this.behaviour.scaleBy(select(this.svg), factor);
  }

  /** In the picture's own units. */
  panBy({ x, y }: Point): void {
    this.behaviour.translateBy(select(this.svg), x, y);
  }

  fit({ width, height }: Pick<Box, 'width' | 'height'>): void {
    const k = Math.min(LARGEST_FIT, this.svg.clientWidth / width, this.svg.clientHeight / height);
    if (k > 0) this.centreOn({ x: width / 2, y: height / 2 }, k);
  }

  /** Moves only if the box cannot be read where it is. */
  reveal(box: Box): void {
    const { x, y, k } = this.view;
    const isInside = (start: number, size: number, room: number) => start >= MARGIN && start + size <= room - MARGIN;
    const isShown =
      isInside(x + k * box.x, k * box.width, this.svg.clientWidth) &&
      isInside(y + k * box.y, k * box.height, this.svg.clientHeight);
    const isLegible = k >= 2 * LEGIBLE;
    if (!isShown || !isLegible) this.centreOn(centreOf(box), isLegible ? k : 1);
  }

  private centreOn({ x, y }: Point, k: number): void {
    this.view = { k, x: this.svg.clientWidth / 2 - k * x, y: this.svg.clientHeight / 2 - k * y };
  }
}
