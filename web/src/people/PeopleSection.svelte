<!-- The setting that turns people off, which erases them. -->
<script lang="ts">
  import { change, session } from '../account/session.svelte';
  import { getPeopleSetting, switchPeople } from '../api/client';
  import { t as shell } from '../shell/messages';
  import Button from '../ui/Button.svelte';
  import { confirm } from '../ui/dialogs.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Section from '../ui/Section.svelte';
  import { t } from './messages';

  function load() {
    void session.revision;
    return getPeopleSetting();
  }

  const turn = (on: boolean) => change(switchPeople({ on }));
  const turnOff = () =>
    confirm({ title: t.offTitle, text: t.offWarning, action: t.turnOff, danger: true, run: () => turn(false) });
</script>

<Section title={shell.people} text={t.settingText}>
  <Loaded {load}>
    {#snippet children({ on })}
      <div class="row">
        <p class="grow">{on ? t.setting : t.off}</p>
        <Button onclick={() => (on ? turnOff() : turn(true))}>{on ? t.turnOff : t.turnOn}</Button>
      </div>
    {/snippet}
  </Loaded>
</Section>
