// The first tap of a double tap changes the screen, so the second lands on whatever has come in its place: the next
// photo's trash, another row's button, a new dialog. It is therefore caught for the whole window, by place and time.

/** The longest pause within a double tap. */
export const doubleTapMs = 500;
const reach = 24;

let first: MouseEvent | undefined;
let second: PointerEvent | undefined;

/** Call it with a click that has acted: if a second tap follows, nothing gets it. */
export function ignoreSecondTap(click: MouseEvent) {
  // A click that a key made has no place.
  first = click.detail ? click : undefined;
}

function notePress(press: PointerEvent) {
  if (first && Math.hypot(press.clientX - first.clientX, press.clientY - first.clientY) > reach) first = undefined;
  second = first && press.timeStamp - first.timeStamp < doubleTapMs ? press : undefined;
  if (second) press.stopImmediatePropagation();
}

function swallowRepeat(event: MouseEvent) {
  // The system counts a mouse's clicks at the speed that its user chose. Not every browser counts taps.
  const counted = !!first && event.detail > 1;
  const tapped = !!second && second.pointerType !== 'mouse' && event.detail > 0;
  if (!counted && !tapped) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function watchTaps() {
  addEventListener('pointerdown', notePress, true);
  addEventListener('pointerup', (event) => second && event.stopImmediatePropagation(), true);
  for (const type of ['mousedown', 'click', 'dblclick'] as const) addEventListener(type, swallowRepeat, true);
}
