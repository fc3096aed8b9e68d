import { startProvider, type SignUpRequest } from '../api/client';
import { session } from './session.svelte';

export type Admission = Pick<SignUpRequest, 'invitation' | 'setupCode'>;

/** What the tab remembers while it is away at the OpenID Connect provider. */
interface Visit {
  purpose: 'logIn' | 'connect' | 'confirm';
  from: string;
  admission: Admission;
  /** It is made in a tab of its own, with a copy of this memory. */
  aside?: boolean;
}

const key = 'provider visit';

/** Leaves for the provider, which sends the browser back to ProviderPage. */
export async function visitProvider(purpose: Visit['purpose'], admission: Admission = {}) {
  const from = location.pathname + location.search + location.hash;
  // A page whose session has lapsed may hold an upload, so it stays. Browsers open a tab only right after a click.
  const aside = !!session.lapsed;
  sessionStorage.setItem(key, JSON.stringify({ purpose, from, admission, aside } satisfies Visit));
  const tab = aside ? open() : null;
  try {
    const { url } = await startProvider({ again: purpose === 'confirm' });
    (tab ?? window).location.assign(url);
  } catch (error) {
    tab?.close();
    throw error;
  }
}

export const lastVisit = (): Visit =>
  JSON.parse(sessionStorage.getItem(key) ?? 'null') ?? { purpose: 'logIn', from: '/', admission: {} };
