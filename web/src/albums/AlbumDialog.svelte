<!-- Creates an album, or edits the one that is given. -->
<script lang="ts">
  import { change } from '../account/session.svelte';
  import { createAlbum, updateAlbum, type Album } from '../api/client';
  import { Explained } from '../api/explain';
  import { joinFacts } from '../i18n/format';
  import { t as library } from '../library/messages';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import { Draft } from '../ui/draft.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Select from '../ui/Select.svelte';
  import { albums, sameTitle } from './albums.svelte';
  import { audienceOf, isPrivate } from './audience';
  import { t } from './messages';
  import { agreeToMove } from './moving';

  let { album, parentId, close }: { album?: Album; parentId?: string } & Closable<Album> = $props();

  const draft = new Draft(() => {
    const now = album && (albums.byId.get(album.id) ?? album);
    return { title: now?.title ?? '', description: now?.description ?? '', parentId: now?.parentId ?? parentId ?? '' };
  });

  const places = $derived(
    albums
      .inTreeOrder()
      .map((candidate) => ({ candidate, path: [...albums.ancestorsOf(candidate), candidate] }))
      .filter(({ candidate, path }) => candidate.role === 'owner' && !path.some(({ id }) => id === album?.id))
      .map(({ candidate }) => ({ candidate, name: albums.pathOf(candidate) })),
  );
  const names = $derived(places.map(({ name }) => name));
  const parents = $derived(
    places.map(({ candidate, name }) => {
      const ambiguous = names.indexOf(name) !== names.lastIndexOf(name);
      const facts = [name, ambiguous && library.items(candidate.count), !isPrivate(candidate) && audienceOf(candidate)];
      return [candidate.id, joinFacts(facts)] as const;
    }),
  );
  const parentHint = $derived.by(() => {
    const parent = albums.byId.get(draft.fields.parentId);
    if (parent?.sharesInside) return t.sharesWhatIsInside(parent.title);
    if (album?.above && 'parentId' in draft.changes) return t.leavesShared;
    return parent && !isPrivate(parent) ? t.insideHint : undefined;
  });

  /** Two albums of one title side by side can't be told apart. */
  async function refuseTwin() {
    const mine = (await albums.read()).filter(({ id, role }) => role === 'owner' && id !== album?.id);
    const { title, parentId } = draft.fields;
    const twin = mine.find((other) => (other.parentId ?? '') === parentId && sameTitle(other.title, title));
    if (twin) throw new Explained(t.titleTaken(twin.title));
  }

  async function submit() {
    if ('title' in draft.changes || 'parentId' in draft.changes) await refuseTwin();
    const { title, description, parentId } = draft.fields;
    if (album && 'parentId' in draft.changes && !(await agreeToMove(album.id, parentId))) return;
    if (album) close(await draft.save((changes) => change(updateAlbum(album.id, changes))));
    else close(await change(createAlbum({ title, description, parentId })));
  }
</script>

<Dialog title={album ? t.editAlbum : t.newAlbum} {close}>
  <Form {submit} action={album ? undefined : t.create} cancel={close}>
    <Field label={t.title} required maxlength={255} bind:value={draft.fields.title} />
    <Field label={t.description}>
      {#snippet control(attributes)}
        <textarea {...attributes} rows="3" maxlength="10000" bind:value={draft.fields.description}></textarea>
      {/snippet}
    </Field>
    {#if parents.length}
      <Select
        label={t.inside}
        hint={parentHint}
        options={[['', t.noParent], ...parents]}
        bind:value={draft.fields.parentId}
      />
    {/if}
  </Form>
</Dialog>
