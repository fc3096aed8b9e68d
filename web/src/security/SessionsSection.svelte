<script lang="ts">
  import { Monitor, Smartphone, Terminal } from 'lucide';
  import { endOtherSessions, endSession, type Session } from '../api/client';
  import { formatInstant } from '../i18n/format';
  import Button from '../ui/Button.svelte';
  import Section from '../ui/Section.svelte';
  import { deviceOf } from './device';
  import Item from './Item.svelte';
  import { t } from './messages';

  let { sessions, reload }: { sessions: Session[]; reload: () => void } = $props();
</script>

<Section title={t.sessions} text={t.sessionsText}>
  {#each sessions as { id, userAgent, address, usedAt, current } (id)}
    {const { browser, system, phone } = $derived(deviceOf(userAgent))}
    {const app = $derived(userAgent.startsWith('albumen/') ? t.command : t.unknownDevice)}
    {const title = $derived(browser && system ? t.device(browser, system) : (browser ?? app))}
    <Item
      icon={phone ? Smartphone : browser ? Monitor : Terminal}
      {title}
      facts={[current ? t.thisDevice : formatInstant(usedAt), address]}
    >
      {#if !current}
        <Button kind="quiet" aria-label={t.logOutOf(title)} onclick={() => endSession(id).finally(reload)}>
          {t.logOut}
        </Button>
      {/if}
    </Item>
  {/each}
  {#if sessions.length > 1}
    <div><Button onclick={() => endOtherSessions().finally(reload)}>{t.logOutOthers}</Button></div>
  {/if}
</Section>
