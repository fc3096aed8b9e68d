import { catalogue } from '../../i18n/catalogue.svelte';
import en from './en';

export const t = catalogue(en, () => import('./ko'));
