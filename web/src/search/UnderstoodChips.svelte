<!-- The words of a search that narrow it, as the server has understood them. -->
<script lang="ts">
  import { Calendar, MapPin, Shapes, UserRound } from 'lucide';
  import type { Understood } from '../api/client';
  import { locale } from '../i18n/catalogue.svelte';
  import { parseWallClock } from '../i18n/format';
  import Chip from './Chip.svelte';
  import { t } from './messages';

  let { understood, retype }: { understood: Understood[]; retype: (words: string) => void } = $props();

  const icons = { person: UserRound, place: MapPin, date: Calendar, type: Shapes };

  /** Whole months are written without their days, and whole years without their months. */
  function period({ from = '', to = '', yearly }: Understood) {
    // An open end counts as that of a whole year.
    const first = parseWallClock(from || '2000-01-01');
    const last = parseWallClock(to || '2000-12-31');
    const dayAfter = new Date(last.getTime() + 86_400_000);
    const wholeMonths = first.getUTCDate() === 1 && dayAfter.getUTCDate() === 1;
    const wholeYears = wholeMonths && first.getUTCMonth() === 0 && dayAfter.getUTCMonth() === 0;
    const format = new Intl.DateTimeFormat(locale(), {
      timeZone: 'UTC',
      year: yearly ? undefined : 'numeric',
      month: wholeYears ? undefined : 'long',
      day: wholeMonths ? undefined : 'numeric',
    });
    if (!from) return t.until(format.format(last));
    if (!to) return t.since(format.format(first));
    const ends = [...new Set([format.format(first), format.format(last)])].join(' – ');
    return yearly ? t.anyYear(ends) : ends;
  }

  function labelOf(part: Understood) {
    const { kind, words, name = '' } = part;
    if (kind === 'date') return period(part);
    if (kind === 'person') return name || words;
    if (kind === 'type') return t.types[name] ?? words;
    return kind === 'place' && !words.toLowerCase().includes(name.toLowerCase()) ? `${words} (${name})` : words;
  }
</script>

{#each understood as part, index (index)}
  <Chip
    icon={icons[part.kind]}
    label={labelOf(part)}
    title={t.removeFilter}
    removable
    onclick={() => retype(part.without)}
  />
{/each}
