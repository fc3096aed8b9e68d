<!-- What a set-up's QR code opens on the phone. The login is after the # of the address, which no server sees. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import Doorway from '../account/Doorway.svelte';
  import { router, visitMemory } from '../shell/router.svelte';
  import LoginFields from './LoginFields.svelte';
  import { t } from './messages';

  // A phone may reload the page while its user is in the backup app, so the login stays for as long as the tab.
  const kept = visitMemory<string>('login');
  const written = location.hash.slice(1) || (kept.read() ?? '');
  kept.write(written);
  onMount(() => router.setQuery({})); // takes it out of the address

  const login = new URLSearchParams(written);
  const username = login.get('user');
  const password = login.get('password');
</script>

<Doorway title={t.loginTitle} text={username && password ? t.loginText : t.noLogin}>
  {#if username && password}
    <div class="stack"><LoginFields address="{location.origin}/dav/" {username} {password} /></div>
  {/if}
</Doorway>
