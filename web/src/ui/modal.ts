/** An attachment that shows a `<dialog>` modally while it is mounted, and hands the focus back afterwards. */
export function modal(dialog: HTMLDialogElement) {
  const opener = document.activeElement as HTMLElement | null;
  dialog.showModal();
  return () => {
    // The user didn't close it, so `onclose` mustn't hear of it: the viewer would forget which photo was open.
    dialog.addEventListener('close', (event) => event.stopImmediatePropagation(), { capture: true, once: true });
    dialog.close();
    opener?.focus({ preventScroll: true });
  };
}
