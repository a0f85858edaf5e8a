import type { Drawn } from './scene';

const GAP = 8;

/** Shows an item's verdict and findings beside it, as text. Without an item, it hides. */
export function showTooltip(tooltip: HTMLElement, item: Drawn | undefined): void {
  tooltip.hidden = !item;
  if (!item) return;
  const lines = item.tooltip
    .split('\n')
    .map((textContent) => Object.assign(document.createElement('p'), { textContent }));
  tooltip.replaceChildren(...lines);
  const { left, top, bottom } = item.element.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = tooltip;
  tooltip.style.left = `${Math.max(0, Math.min(left, innerWidth - width - GAP))}px`;
  tooltip.style.top = `${bottom + GAP + height <= innerHeight ? bottom + GAP : Math.max(0, top - GAP - height)}px`;
}
