import { Explained, explainProblem } from '../api/explain';

/** Whether a URL is that of an original in a connected folder. */
export const isInPlace = (url: string) => new URL(url, location.href).pathname.startsWith('/in-place/');

/** Why an original in a connected folder can't be had now. A download or a player would fail without saying. */
export async function whyOutOfReach(url: string | undefined): Promise<string | undefined> {
  if (!url || !isInPlace(url)) return undefined;
  const answer = await fetch(url, { headers: { Range: 'bytes=0-0' } }).catch(() => undefined);
  return answer?.status === 409 ? explainProblem(await answer.json()) : undefined;
}

export async function requireInReach(url: string | undefined) {
  const why = await whyOutOfReach(url);
  if (why) throw new Explained(why);
}
