// The access token, which is kept fresh behind every call.
import { HttpError } from '@oazapfts/runtime';
import { statusOf } from './errors';
import { refresh, type Tokens } from './generated';
import { send } from './send';

const renewEarlyMs = 60_000;

let access: { token: string; renewAt: number } | undefined;
let userId: string | undefined;
let renewing: Promise<void> | undefined;

/** What the session wants to hear of. */
export const listeners = {
  signedOut: () => {},
  otherUser: () => {},
};

/** Starts or ends sending an access token. It lives in memory alone; the refresh token is an HttpOnly cookie. */
export function useTokens(tokens: Tokens | undefined) {
  userId ??= tokens?.userId;
  // Tabs share the cookie. What this page holds, such as an upload, must never go to an account that logged in since.
  if (tokens && tokens.userId !== userId) {
    listeners.otherUser();
    throw new HttpError(401, { code: 'unauthorized' }, new Headers());
  }
  access = tokens && { token: tokens.accessToken, renewAt: Date.now() + tokens.expiresIn * 1000 - renewEarlyMs };
}

/** Trades the cookie for an access token, once for all who ask at the same time. */
export function renew(): Promise<void> {
  return (renewing ??= refresh({}, { fetch: send })
    .then(useTokens, (error: unknown) => {
      if (statusOf(error) === 401) listeners.signedOut();
      throw error;
    })
    .finally(() => (renewing = undefined)));
}

/** Sends a request as the signed-in user, unless it has a token of its own. */
export async function sendAsUser(url: RequestInfo | URL, init?: RequestInit, through = send): Promise<Response> {
  const headers = new Headers(init?.headers);
  if (!access || headers.has('Authorization')) return through(url, init);
  const sendSigned = () => {
    headers.set('Authorization', `Bearer ${access?.token}`);
    return through(url, { ...init, headers });
  };
  if (Date.now() > access.renewAt) await renew();
  const response = await sendSigned();
  if (!response.headers.has('WWW-Authenticate')) return response;
  await renew();
  return sendSigned();
}
