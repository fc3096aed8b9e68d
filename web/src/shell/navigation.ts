import {
  Archive,
  Bell,
  Heart,
  HeartHandshake,
  Image,
  Images,
  MapPin,
  Search,
  Settings,
  Shield,
  Sparkles,
  Trash2,
  UsersRound,
  type IconNode,
} from 'lucide';
import { session } from '../account/session.svelte';
import { unread } from '../news/unread.svelte';
import { partners } from '../partners/partners.svelte';
import { invitations } from '../share/invitations.svelte';
import { t } from './messages';

export interface Destination {
  href: string;
  label: string;
  icon: IconNode;
  /** How many things wait there. */
  waiting?: number;
  /** Where the sidebar lists it. On a phone the main ones are tabs, and the rest are under "More". */
  group: 'main' | 'shelves' | 'account';
}

export const destinations = (): Destination[] => [
  { href: '/', label: t.photos, icon: Image, group: 'main' },
  { href: '/search', label: t.search, icon: Search, group: 'main' },
  { href: '/albums', label: t.albums, icon: Images, group: 'main', waiting: invitations.open.length },
  { href: '/places', label: t.places, icon: MapPin, group: 'main' },
  { href: '/new', label: t.news, icon: Bell, group: 'main', waiting: unread.count },
  { href: '/people', label: t.people, icon: UsersRound, group: 'shelves' },
  { href: '/partners', label: t.partners, icon: HeartHandshake, group: 'shelves', waiting: partners.offers.length },
  { href: '/favourites', label: t.favourites, icon: Heart, group: 'shelves' },
  { href: '/archive', label: t.archive, icon: Archive, group: 'shelves' },
  { href: '/clean-up', label: t.cleanUp, icon: Sparkles, group: 'shelves' },
  { href: '/trash', label: t.trash, icon: Trash2, group: 'shelves' },
  ...(session.me?.admin ? [{ href: '/admin', label: t.admin, icon: Shield, group: 'account' } as const] : []),
  { href: '/settings', label: t.settings, icon: Settings, group: 'account' },
];
