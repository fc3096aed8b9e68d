<script lang="ts">
  import { KeyRound, Plus } from 'lucide';
  import { revokeToken, type ApiToken } from '../api/client';
  import { formatInstant } from '../i18n/format';
  import Button from '../ui/Button.svelte';
  import { confirm, openDialog } from '../ui/dialogs.svelte';
  import Section from '../ui/Section.svelte';
  import Item from './Item.svelte';
  import { t } from './messages';
  import { showSecret } from './secrets';

  let { tokens, reload }: { tokens: ApiToken[]; reload: () => void } = $props();

  const factsOf = ({ scope, usedAt, expiresAt }: ApiToken) => [
    t.scopes[scope],
    usedAt ? t.used(formatInstant(usedAt)) : t.neverUsed,
    expiresAt && (new Date(expiresAt) < new Date() ? t.expired : t.expires(formatInstant(expiresAt, 'shortDay'))),
  ];

  async function create() {
    const token = await openDialog(import('./TokenDialog.svelte'), {});
    if (!token) return;
    reload();
    await showSecret({
      title: token.name,
      text: t.tokenShownOnce,
      label: t.token,
      secret: token.token,
    });
  }

  function revoke({ id, name }: ApiToken) {
    const run = () => revokeToken(id).finally(reload);
    return confirm({ title: t.revokeTitle(name), text: t.revokeText, action: t.revoke, danger: true, run });
  }
</script>

<Section title={t.tokens} text={t.tokensText}>
  {#each tokens as token (token.id)}
    <Item icon={KeyRound} title={token.name} facts={factsOf(token)}>
      <Button kind="quiet" aria-label={t.revokeNamed(token.name)} onclick={() => revoke(token)}>
        {t.revoke}
      </Button>
    </Item>
  {:else}
    <p class="muted">{t.noTokens}</p>
  {/each}
  <div><Button icon={Plus} onclick={create}>{t.newToken}</Button></div>
</Section>
