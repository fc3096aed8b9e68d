import type { Component } from 'svelte';
import PhotosPage from '../library/PhotosPage.svelte';

/** A page's component gets the `:names` of its path as props. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- each page has props of its own
type PageModule = { default: Component<any> };

export interface Route {
  path: string;
  load: () => Promise<PageModule> | PageModule;
  /** It needs no account, and draws its own frame. */
  public?: boolean;
}

const routes: Route[] = [
  { path: '/', load: () => ({ default: PhotosPage }) },
  { path: '/signup', load: () => import('../account/SignUpPage.svelte'), public: true },
  { path: '/invite', load: () => import('../account/SignUpPage.svelte'), public: true },
  { path: '/reset', load: () => import('../account/ResetPage.svelte'), public: true },
  { path: '/login/provider', load: () => import('../account/ProviderPage.svelte'), public: true },
  { path: '/phone', load: () => import('../phones/PhonePage.svelte'), public: true },
  { path: '/s/:token', load: () => import('../share/VisitPage.svelte'), public: true },
  { path: '/favourites', load: () => import('../library/FavouritesPage.svelte') },
  { path: '/archive', load: () => import('../library/ArchivePage.svelte') },
  { path: '/trash', load: () => import('../library/TrashPage.svelte') },
  { path: '/clean-up', load: () => import('../tidying/CleanUpPage.svelte') },
  { path: '/clean-up/duplicates', load: () => import('../tidying/DuplicatesPage.svelte') },
  { path: '/clean-up/largest', load: () => import('../tidying/LargestPage.svelte') },
  { path: '/clean-up/:path', load: () => import('../tidying/ClutterPage.svelte') },
  { path: '/on-this-day', load: () => import('../library/OnThisDayPage.svelte') },
  { path: '/albums', load: () => import('../albums/AlbumsPage.svelte') },
  { path: '/albums/:albumId', load: () => import('../albums/AlbumPage.svelte') },
  { path: '/albums/:albumId/order', load: () => import('../albums/order/OrderPage.svelte') },
  { path: '/links', load: () => import('../share/SelectionLinksPage.svelte') },
  { path: '/search', load: () => import('../search/SearchPage.svelte') },
  { path: '/searches/:id', load: () => import('../search/SavedPage.svelte') },
  { path: '/people', load: () => import('../people/PeoplePage.svelte') },
  { path: '/people/suggestions', load: () => import('../people/SuggestionsPage.svelte') },
  { path: '/people/:personId', load: () => import('../people/PersonPage.svelte') },
  { path: '/partners', load: () => import('../partners/PartnersPage.svelte') },
  { path: '/places', load: () => import('../places/PlacesPage.svelte') },
  { path: '/connect', load: () => import('../phones/ConnectPage.svelte') },
  { path: '/shared', load: () => import('../phones/SharedPage.svelte') },
  { path: '/new', load: () => import('../news/NewsPage.svelte') },
  { path: '/review', load: () => import('../review/ReviewPage.svelte') },
  { path: '/admin', load: () => import('../admin/AdminPage.svelte') },
  { path: '/settings', load: () => import('../settings/SettingsPage.svelte') },
];

export const logInRoute: Route = { path: '', load: () => import('../account/LogInPage.svelte'), public: true };
const missingRoute: Route = { path: '', load: () => import('./MissingPage.svelte') };

export function matchRoute(path: string): { route: Route; params: Record<string, string> } {
  for (const route of routes) {
    const found = new RegExp(`^${route.path.replace(/:(\w+)/g, '(?<$1>[^/]+)')}/?$`).exec(path);
    if (found) return { route, params: { ...found.groups } };
  }
  return { route: missingRoute, params: {} };
}
