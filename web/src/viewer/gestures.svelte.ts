interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

interface Reactions {
  /** The size of the picture before zooming, or undefined if it can't be zoomed. */
  picture(): Size | undefined;
  step(by: 1 | -1): void;
  dismiss(): void;
  tap(): void;
}

const deepestZoom = 10;
const doubleTapZoom = 2.5;
const doubleTapMs = 280;
const slop = 8;
const swipeDistance = 56;
const dismissDistance = 110;
// A drag that starts this close to a video's bottom edge belongs to its seek bar.
const videoControlsHeight = 72;

const origin: Point = { x: 0, y: 0 };
const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));
const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/** Turns pointers and the wheel into zooming, panning, swiping and pulling down. Points count from the stage's middle. */
export class Gestures {
  scale = $state(1);
  readonly zoomed = $derived(this.scale > 1);
  pan = $state.raw(origin);
  /** How far the slide is dragged sideways or down while it isn't zoomed. */
  drag = $state.raw(origin);
  /** A finger is moving things, so nothing should be animated. */
  direct = $state(false);

  #stage?: HTMLElement;
  readonly #pointers = new Map<number, Point>();
  #start = origin;
  #mode: 'undecided' | 'sideways' | 'down' | 'zoomed' = 'undecided';
  #tapTimer?: ReturnType<typeof setTimeout>;

  constructor(private readonly reactions: Reactions) {}

  /** The attachment for the stage. */
  readonly listen = (stage: HTMLElement) => {
    this.#stage = stage;
    stage.onpointerdown = (event) => this.#down(event);
    stage.onpointermove = (event) => this.#move(event);
    stage.onpointerup = stage.onpointercancel = (event) => this.#up(event);
    stage.onwheel = (event) => {
      event.preventDefault();
      this.zoomTo(this.scale * Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), this.#pointOf(event));
    };
    return () => clearTimeout(this.#tapTimer);
  };

  reset() {
    this.scale = 1;
    this.pan = origin;
  }

  toggleZoom(around = origin) {
    this.zoomTo(this.zoomed ? 1 : doubleTapZoom, around);
  }

  /** Zooms so that what is under `around` stays there. */
  zoomTo(wanted: number, around = origin) {
    if (!this.reactions.picture()) return;
    const scale = clamp(wanted, 1, deepestZoom);
    const growth = scale / this.scale - 1;
    this.scale = scale;
    this.panBy((this.pan.x - around.x) * growth, (this.pan.y - around.y) * growth);
  }

  panBy(x: number, y: number) {
    const picture = this.reactions.picture();
    if (!picture || !this.#stage) return;
    const roomX = Math.max(0, (picture.width * this.scale - this.#stage.clientWidth) / 2);
    const roomY = Math.max(0, (picture.height * this.scale - this.#stage.clientHeight) / 2);
    this.pan = { x: clamp(this.pan.x + x, -roomX, roomX), y: clamp(this.pan.y + y, -roomY, roomY) };
  }

  #pointOf({ clientX, clientY }: MouseEvent): Point {
    const box = this.#stage?.getBoundingClientRect() ?? new DOMRect();
    return { x: clientX - box.left - box.width / 2, y: clientY - box.top - box.height / 2 };
  }

  #down(event: PointerEvent) {
    const video = (event.target as Element).closest('video[controls]');
    if (event.button || (video && event.clientY > video.getBoundingClientRect().bottom - videoControlsHeight)) return;
    if (event.isPrimary) this.#pointers.clear();
    this.#pointers.set(event.pointerId, (this.#start = this.#pointOf(event)));
    this.#mode = event.isPrimary ? 'undecided' : 'zoomed';
    this.drag = origin;
  }

  #move(event: PointerEvent) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    const now = this.#pointOf(event);
    const moved = { x: now.x - this.#start.x, y: now.y - this.#start.y };
    if (this.#mode === 'undecided') {
      if (distance(now, this.#start) < slop) return;
      this.#mode = this.zoomed ? 'zoomed' : Math.abs(moved.x) > Math.abs(moved.y) ? 'sideways' : 'down';
      this.#stage?.setPointerCapture(event.pointerId);
    }
    this.direct = true;
    this.#pointers.set(event.pointerId, now);
    const other = [...this.#pointers.values()].find((point) => point !== now);
    if (other) this.zoomTo((this.scale * distance(now, other)) / (distance(before, other) || 1), other);
    else if (this.#mode === 'zoomed') this.panBy(now.x - before.x, now.y - before.y);
    else this.drag = this.#mode === 'sideways' ? { x: moved.x, y: 0 } : { x: 0, y: Math.max(0, moved.y) };
  }

  #up(event: PointerEvent) {
    if (!this.#pointers.delete(event.pointerId) || this.#pointers.size) return;
    const { x, y } = this.drag;
    this.drag = origin;
    this.direct = false;
    if (event.type === 'pointercancel') return;
    if (Math.abs(x) > swipeDistance) this.reactions.step(x < 0 ? 1 : -1);
    else if (y > dismissDistance) this.reactions.dismiss();
    else if (this.#mode === 'undecided') this.#tapped(this.#pointOf(event));
  }

  #tapped(point: Point) {
    const isSecond = this.#tapTimer !== undefined;
    clearTimeout(this.#tapTimer);
    this.#tapTimer = undefined;
    if (isSecond) return this.toggleZoom(point);
    this.#tapTimer = setTimeout(() => {
      this.#tapTimer = undefined;
      this.reactions.tap();
    }, doubleTapMs);
  }
}
