// The little of a browser that modules touch as they load.
import { setMaxListeners } from 'node:events';
import { vi } from 'vitest';

vi.stubGlobal('localStorage', { getItem: () => null });
vi.stubGlobal('navigator', { languages: ['en-US'], onLine: true });

// Browsers have no limit on listeners.
setMaxListeners(0);
