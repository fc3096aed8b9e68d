<script lang="ts">
  import { Link } from 'lucide';
  import { visitProvider } from '../account/provider';
  import { change, session } from '../account/session.svelte';
  import { disconnectProvider, getSecurity, getServer, listSessions, listTokens, updateMe } from '../api/client';
  import Button from '../ui/Button.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Section from '../ui/Section.svelte';
  import Switch from '../ui/Switch.svelte';
  import { attempt } from '../ui/toasts.svelte';
  import { confirmed } from './confirmed';
  import Item from './Item.svelte';
  import { t } from './messages';
  import SessionsSection from './SessionsSection.svelte';
  import TokensSection from './TokensSection.svelte';
  import TotpSection from './TotpSection.svelte';

  let shown = $derived(!session.user.hidePresence);

  async function show(wanted: boolean) {
    shown = wanted;
    if (!(await attempt(() => change(updateMe({ hidePresence: !wanted }))))) shown = !wanted;
  }

  function load() {
    void session.revision;
    return Promise.all([getServer(), getSecurity(), listSessions(), listTokens()]);
  }
</script>

<Section title={t.presence}>
  <Switch label={t.showPresence} hint={t.showPresenceHint} bind:checked={() => shown, show} />
</Section>
<Loaded {load} live>
  {#snippet children([{ provider }, security, sessions, tokens], reload)}
    <TotpSection {security} {reload} />
    {#if provider}
      <Section title={provider} text={t.providerText(provider)}>
        <Item icon={Link} title={security.connected ? t.connected : t.notConnected}>
          {#if security.connected}
            <Button onclick={() => confirmed(disconnectProvider).finally(reload)}>{t.disconnect}</Button>
          {:else}
            <Button onclick={() => visitProvider('connect')}>{t.connect}</Button>
          {/if}
        </Item>
      </Section>
    {/if}
    <SessionsSection sessions={sessions.items} {reload} />
    <TokensSection tokens={tokens.items} {reload} />
  {/snippet}
</Loaded>
