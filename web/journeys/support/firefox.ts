import type { Browser } from '@playwright/test';

interface Session {
  send(command: string, parameters: object): Promise<unknown>;
}
interface Inside {
  _connection: { toImpl(browser: Browser): { _browserSession: Session } };
}

/** Playwright sets every context's colour scheme with a command that is newer than Firefox ESR 153, and gives up without it. */
export function doWithoutColourSchemes(firefox: Browser) {
  const session = (firefox as unknown as Inside)._connection.toImpl(firefox)._browserSession;
  const send = session.send.bind(session);
  session.send = async (command, parameters) =>
    command === 'emulation.setMediaFeaturesOverride' ? {} : send(command, parameters);
}
