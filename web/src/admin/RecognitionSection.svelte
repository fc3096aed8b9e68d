<!-- The models that find people, things and text, and the one button that installs them. -->
<script lang="ts">
  import { CircleAlert, CircleCheck, Clock, Download } from 'lucide';
  import { cancelInstallation, getRecognition, installModels, type ModelStatus } from '../api/client';
  import { formatBytes } from '../i18n/format';
  import Item from '../security/Item.svelte';
  import Button from '../ui/Button.svelte';
  import { confirm } from '../ui/dialogs.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Meter from '../ui/Meter.svelte';
  import Section from '../ui/Section.svelte';
  import Logged from './Logged.svelte';
  import { t } from './messages';

  const icons: Partial<Record<ModelStatus['state'], typeof Clock>> = {
    missing: Download,
    installed: CircleCheck,
    failed: CircleAlert,
  };

  function stateOf({ state, failureCode = 'other', bytes, downloadedBytes, source }: ModelStatus) {
    const words = t.recognition;
    if (state === 'missing') return words.toDownload(formatBytes(bytes), source);
    if (state === 'downloading') return words.downloading(formatBytes(downloadedBytes), formatBytes(bytes));
    return state === 'failed' ? words.failures[failureCode](source) : words.states[state];
  }

  function cancel() {
    const { cancelTitle: title, cancelText: text, cancel: action } = t.recognition;
    return confirm({ title, text, action, run: () => cancelInstallation() });
  }
</script>

<Section title={t.recognition.title} text={t.recognition.text}>
  <Loaded load={getRecognition} gauge>
    {#snippet children({ models, installing, roomBytes, cluster, noKorean }, reload)}
      {const missing = $derived(models.filter(({ state }) => state !== 'installed'))}
      {const size = $derived(formatBytes(missing.reduce((sum, { bytes }) => sum + bytes, 0)))}
      {#each models as model (model.title)}
        {const name = $derived(t.recognition.tasks[model.task ?? 'runtime'])}
        <Item
          icon={icons[model.state] ?? Clock}
          alarming={model.state === 'failed'}
          title={name}
          facts={[model.title, model.licence, stateOf(model)]}
        />
        {#if model.state === 'downloading'}<Meter label={name} value={model.downloadedBytes} max={model.bytes} />{/if}
        {#if model.failure}<Logged text={model.failure} />{/if}
      {/each}
      {#if noKorean}<p class="small muted">{t.recognition.noKorean}</p>{/if}
      {#if cluster}<p class="small muted">{t.recognition.cluster}</p>{/if}
      {#if installing}
        <p class="small muted" role="status">{t.recognition.installing}</p>
        <div><Button onclick={() => cancel().then(reload)}>{t.recognition.cancel}</Button></div>
      {:else if missing.length}
        <p class="small muted">{t.recognition.needs(formatBytes(roomBytes))}</p>
        <div>
          <Button kind="primary" onclick={() => installModels().then(reload)}>
            {missing.some(({ failure }) => failure) ? t.recognition.retry(size) : t.recognition.turnOn(size)}
          </Button>
        </div>
      {/if}
    {/snippet}
  </Loaded>
</Section>
