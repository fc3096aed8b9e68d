import type { Browser } from '@playwright/test';

interface Session {
  send(command: string, parameters: { context?: string; actions?: { type: string }[] }): Promise<unknown>;
}
interface Inside {
  _connection: { toImpl(browser: Browser): { _browserSession: Session } };
}

/** Mends two of the commands that Playwright sends to a stock Firefox. It has no public way to do either. */
export function adaptToFirefox(firefox: Browser) {
  const session = (firefox as unknown as Inside)._connection.toImpl(firefox)._browserSession;
  const everySession: Session = Object.getPrototypeOf(session);
  const { send } = everySession;
  everySession.send = async function (command, parameters) {
    // The colour scheme is set for every context, with a command that Firefox ESR 153 doesn't know.
    if (command === 'emulation.setMediaFeaturesOverride') return {};
    // Keys press no button in a window that is behind another.
    if (command === 'input.performActions' && parameters.actions?.[0]?.type === 'key')
      await send.call(this, 'browsingContext.activate', { context: parameters.context });
    return send.call(this, command, parameters);
  };
}
