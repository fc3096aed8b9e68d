import { send } from '../api/send';

/** Loads the page again if the server now has another app. That costs the full screen, so it is a last resort. */
export async function reloadIfUpgraded() {
  const script = document.querySelector('script[type=module]')?.getAttribute('src') ?? '';
  const answer = await send('/', { cache: 'no-store' }).catch(() => undefined);
  const page = answer?.ok ? await answer.text() : '';
  if (page.includes('/assets/') && !page.includes(script)) location.reload();
}
