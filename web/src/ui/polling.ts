/** Repeats `work` while the page is in view, and at once when it comes back into view. It returns how to stop. */
export function whileInView(everyMs: number, work: () => unknown): () => void {
  function run() {
    if (!document.hidden) work();
  }
  const timer = setInterval(run, everyMs);
  document.addEventListener('visibilitychange', run);
  return () => {
    clearInterval(timer);
    document.removeEventListener('visibilitychange', run);
  };
}
