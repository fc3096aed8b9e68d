<!-- Saves a search as an album, or renames the one whose ID is given. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { change } from '../account/session.svelte';
  import { replaceSavedSearch, saveSearch, type SavedSearch, type SearchToSave } from '../api/client';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import { t } from './messages';

  let { id, search, close }: { id?: string; search: SearchToSave } & Closable<SavedSearch> = $props();

  let title = $state(untrack(() => search.title));

  async function submit() {
    const saved = { title, parameters: search.parameters, coverId: search.coverId };
    close(await change(id ? replaceSavedSearch(id, saved) : saveSearch(saved)));
  }
</script>

<Dialog title={id ? t.rename : t.save} {close}>
  <Form {submit} cancel={close}>
    <Field label={t.title} hint={t.saveHint} required maxlength={255} bind:value={title} />
  </Form>
</Dialog>
