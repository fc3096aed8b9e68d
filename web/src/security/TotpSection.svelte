<script lang="ts">
  import { Shield, ShieldCheck, TriangleAlert } from 'lucide';
  import { disableTotp, renewRecoveryCodes, setUpTotp, type Security } from '../api/client';
  import Button from '../ui/Button.svelte';
  import { confirm, openDialog } from '../ui/dialogs.svelte';
  import Section from '../ui/Section.svelte';
  import { confirmed } from './confirmed';
  import Item from './Item.svelte';
  import { t } from './messages';
  import { codesUnseen, requestCodes, showCodes } from './secrets';

  let { security, reload }: { security: Security; reload: () => void } = $props();
  let unseen = $state(codesUnseen());

  async function finish(codes: string[] | undefined) {
    reload();
    if (codes) await showCodes(codes);
    unseen = codesUnseen();
  }

  async function setUp() {
    const setup = await confirmed(setUpTotp);
    if (setup) await finish(await openDialog(import('./TotpDialog.svelte'), { setup: setup.result }));
  }

  async function renew() {
    let codes: string[] | undefined;
    const run = async () => (codes = (await confirmed(() => requestCodes(renewRecoveryCodes)))?.result);
    await confirm({ title: t.newCodesTitle, text: t.newCodesText, action: t.newCodes, run });
    await finish(codes);
  }

  function turnOff() {
    const run = () => confirmed(disableTotp).finally(reload);
    return confirm({ title: t.turnOffTitle, text: t.turnOffText, action: t.turnOff, danger: true, run });
  }
</script>

<Section title={t.totp} text={t.totpText}>
  {#if security.totp}
    <Item icon={ShieldCheck} title={t.totpOn} facts={[t.codesLeft(security.recoveryCodesLeft)]}>
      <Button kind="quiet" onclick={renew}>{t.newCodes}</Button>
      <Button onclick={turnOff}>{t.turnOff}</Button>
    </Item>
    {#if unseen}<Item alarming icon={TriangleAlert} title={t.codesUnseen} facts={[t.codesUnseenText]} />{/if}
  {:else}
    <Item icon={Shield} title={t.totpOff}><Button onclick={setUp}>{t.setUp}</Button></Item>
  {/if}
</Section>
