// On a slow line, seconds pass between a tap and what it brings. The screen says so, or the user taps again.
const noticeableMs = 300;

/** How many things have kept the user waiting for long enough to notice. */
export const waits = $state({ count: 0 });

/** Has the bar at the top of the window run until `work` has settled. */
export async function showWait<Result>(work: Promise<Result>): Promise<Result> {
  let shown = false;
  const timer = setTimeout(() => {
    shown = true;
    waits.count++;
  }, noticeableMs);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    if (shown) waits.count--;
  }
}
