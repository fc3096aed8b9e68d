// What a keyboard's and a TV remote's keys mean.
export type Command = 'toggle' | 'play' | 'pause' | 'next' | 'previous' | 'stop' | 'ok' | 'left' | 'right' | 'upOrDown';

const byName: Record<string, Command | undefined> = {
  ' ': 'ok',
  Enter: 'ok',
  ArrowLeft: 'left',
  ArrowRight: 'right',
  ArrowUp: 'upOrDown',
  ArrowDown: 'upOrDown',
  MediaPlayPause: 'toggle',
  MediaPlay: 'play',
  MediaPause: 'pause',
  MediaTrackNext: 'next',
  MediaFastForward: 'next',
  PageDown: 'next',
  MediaTrackPrevious: 'previous',
  MediaRewind: 'previous',
  PageUp: 'previous',
  MediaStop: 'stop',
  GoBack: 'stop',
  BrowserBack: 'stop',
  Backspace: 'stop',
  s: 'stop',
};

/** Samsung's and LG's TVs give these keys a number and no name. */
const byNumber: Record<number, Command | undefined> = {
  10252: 'toggle',
  415: 'play',
  19: 'pause',
  417: 'next',
  412: 'previous',
  413: 'stop',
  461: 'stop',
  10009: 'stop',
};

export function commandOf({ key, keyCode, altKey, ctrlKey, metaKey }: KeyboardEvent): Command | undefined {
  return altKey || ctrlKey || metaKey ? undefined : (byName[key] ?? byNumber[keyCode]);
}
