<!-- Asks for the second factor of a login. -->
<script lang="ts">
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Doorway from './Doorway.svelte';
  import { explainLock } from './lock';
  import { t } from './messages';

  let { submit }: { submit: (code: string) => Promise<unknown> } = $props();
  let code = $state('');
  let recovering = $state(false);

  function switchKind() {
    recovering = !recovering;
    code = '';
  }
</script>

<Doorway title={t.secondStep} text={recovering ? t.recoveryText : t.codeText}>
  {#key recovering}
    <Form submit={() => submit(code).catch(explainLock)} action={t.logIn} stretch>
      <Field
        label={recovering ? t.recoveryCode : t.code}
        inputmode={recovering ? 'text' : 'numeric'}
        autocapitalize="off"
        autocomplete="one-time-code"
        required
        maxlength={100}
        bind:value={code}
        {@attach (input: HTMLElement) => input.focus()}
      />
    </Form>
  {/key}
  <p>
    <button class="link" onclick={switchKind}>
      {recovering ? t.useApp : t.useRecovery}
    </button>
  </p>
</Doorway>
