const holdMs = 450;

/** An attachment that reports a finger resting on an element, and swallows the click that follows. */
export const longPress = (pressed: (target: Element) => void) => (element: HTMLElement) => {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let timer: ReturnType<typeof setTimeout> | undefined;
  let touching = false;
  let held = false;

  function begin({ pointerType, target }: PointerEvent) {
    clearTimeout(timer);
    touching = pointerType === 'touch';
    held = false;
    if (!touching) return;
    timer = setTimeout(() => {
      held = true;
      pressed(target as Element);
    }, holdMs);
  }
  function swallow(event: Event) {
    event.preventDefault();
    event.stopPropagation();
  }

  element.addEventListener('pointerdown', begin, options);
  for (const type of ['pointerup', 'pointercancel']) element.addEventListener(type, () => clearTimeout(timer), options);
  element.addEventListener('contextmenu', (event) => touching && swallow(event), options);
  element.addEventListener('click', (event) => held && swallow(event), options);
  return () => listening.abort();
};
