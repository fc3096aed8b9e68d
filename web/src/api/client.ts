// The generated client, and what goes with it. Import the API from here.
import { sendAsUser } from './access';
import { defaults } from './generated';

export * from './errors';
export * from './generated';
export * from './paging';

defaults.fetch = sendAsUser;
