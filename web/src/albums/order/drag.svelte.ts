// Dragging a tile of a timeline. A mouse drags at once; a finger rests first, so that it can still scroll.
import { untrack } from 'svelte';

const holdMs = 300;
const slack = 8;
/** Within this many pixels of the window's top or bottom, the page scrolls. */
const edge = 110;
const fastestScroll = 24;

/** The gap beside a tile, where something can be dropped. */
export interface Gap {
  /** Of the tile that follows the gap. */
  index: number;
  left: number;
  top: number;
  height: number;
}

export const indexAt = (target: EventTarget | null) => {
  const index = (target as Element).closest<HTMLElement>('[data-index]')?.dataset.index;
  return index === undefined ? undefined : Number(index);
};

/** In the row that is nearest to a point, the nearest gap. */
function gapNear(grid: HTMLElement, x: number, y: number): Gap | undefined {
  const outside = (value: number, from: number, to: number) => Math.max(0, from - value, value - to);
  let nearest: Gap | undefined;
  let least = Infinity;
  for (const tile of grid.querySelectorAll<HTMLElement>('[data-index]')) {
    const { left, right, top, bottom, height } = tile.getBoundingClientRect();
    const distance = outside(y, top, bottom) * 1e4 + outside(x, left, right);
    if (distance >= least) continue;
    const after = x > (left + right) / 2;
    least = distance;
    nearest = { index: Number(tile.dataset.index) + Number(after), left: after ? right : left, top, height };
  }
  return nearest;
}

export class Drag<Load> {
  /** What is being dragged. */
  load = $state.raw<Load>();
  pointer = $state.raw({ x: 0, y: 0 });
  gap = $state.raw<Gap>();

  /** Ends the press under way. */
  #press?: AbortController;
  #justDragged = false;

  constructor(
    private readonly pickUp: (index: number) => Load | undefined,
    private readonly drop: (load: Load, index: number) => void,
  ) {}

  /** An attachment for the element around the timeline. */
  readonly attach = (grid: HTMLElement) => {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true, passive: false };
    grid.addEventListener('pointerdown', (event) => this.#begin(grid, event), options);
    // A browser lets a page hold back its scrolling only if this was listening before the touch began.
    grid.addEventListener('touchmove', this.#holdPage, options);
    grid.addEventListener('contextmenu', (event) => this.#press && event.preventDefault(), options);
    grid.addEventListener('click', (event) => this.#swallowClick(event), options);
    return () => {
      listening.abort();
      untrack(() => this.#end());
    };
  };

  readonly #holdPage = (event: Event) => {
    if (this.load && event.cancelable) event.preventDefault();
  };

  #swallowClick(event: MouseEvent) {
    if (!this.#justDragged || !event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  }

  #begin(grid: HTMLElement, down: PointerEvent) {
    // The timeline would take a long press for a selection.
    down.stopPropagation();
    this.#end();
    this.#justDragged = false;
    const index = indexAt(down.target);
    if (index === undefined || down.button !== 0 || !down.isPrimary) return;
    const { signal } = (this.#press = new AbortController());
    const touching = down.pointerType === 'touch';
    const lift = () => !signal.aborted && !this.load && this.#lift(grid, index, down.pointerId, signal);
    const move = ({ clientX: x, clientY: y }: PointerEvent) => {
      this.pointer = { x, y };
      if (this.load || Math.hypot(x - down.clientX, y - down.clientY) <= slack) return;
      if (touching) this.#end();
      else lift();
    };
    this.pointer = { x: down.clientX, y: down.clientY };
    if (touching) setTimeout(lift, holdMs);
    // Touches stay with their tile even once it has scrolled out of the page.
    down.target?.addEventListener('touchmove', this.#holdPage, { signal, passive: false });
    addEventListener('pointermove', move, { signal });
    addEventListener('pointerup', () => this.#release(grid), { signal });
    addEventListener('pointercancel', () => this.#end(), { signal });
    addEventListener('keydown', ({ key }) => key === 'Escape' && this.#end(), { signal });
  }

  #lift(grid: HTMLElement, index: number, pointerId: number, signal: AbortSignal) {
    this.load = this.pickUp(index);
    if (!this.load) return;
    this.#justDragged = true;
    grid.setPointerCapture(pointerId);
    const start = this.pointer;
    const follow = () => {
      if (signal.aborted) return;
      const { x, y } = this.pointer;
      const beyond = Math.min(0, y - edge) + Math.max(0, y - innerHeight + edge);
      // A tile that is picked up near an edge doesn't run away.
      if (beyond * (y - start.y) > 0) scrollBy(0, (Math.max(-edge, Math.min(edge, beyond)) / edge) * fastestScroll);
      this.gap = gapNear(grid, x, y);
      requestAnimationFrame(follow);
    };
    follow();
  }

  #release(grid: HTMLElement) {
    const { load, pointer } = this;
    const gap = load && gapNear(grid, pointer.x, pointer.y);
    this.#end();
    if (load && gap) this.drop(load, gap.index);
  }

  #end() {
    this.#press?.abort();
    this.#press = undefined;
    this.load = undefined;
    this.gap = undefined;
  }
}
