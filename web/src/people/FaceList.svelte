<!-- Who is in a medium, for the viewer's Info. Only its owner can correct that. -->
<script lang="ts">
  import { Pencil, UserRoundPlus, UserRoundX } from 'lucide';
  import { onDestroy } from 'svelte';
  import { change, session } from '../account/session.svelte';
  import { getPeopleSetting, listFaces, removeFromPerson, type Face, type Medium } from '../api/client';
  import { connection } from '../api/connection.svelte';
  import { isMine } from '../library/rights';
  import { t as shell } from '../shell/messages';
  import type { Actions } from '../ui/action';
  import Button from '../ui/Button.svelte';
  import Menu from '../ui/Menu.svelte';
  import { t as ui } from '../ui/messages';
  import { attempt } from '../ui/toasts.svelte';
  import { t } from './messages';
  import { nameOf, pageOf } from './people';
  import Portrait from './Portrait.svelte';
  import { askWho, viewed } from './viewed.svelte';

  let { medium }: { medium: Medium } = $props();

  const mediaId = $derived(medium.id);
  const own = $derived(isMine(medium));
  const faces = $derived(viewed.shown?.mediaId === mediaId ? viewed.shown.faces : undefined);

  $effect(() => {
    void [session.revision, connection.returns];
    const id = mediaId;
    let current = true;
    Promise.all([listFaces(id), own ? getPeopleSetting() : { on: true }]).then(
      ([{ items }, { on }]) => current && (viewed.shown = on ? { mediaId: id, faces: items } : undefined),
      () => undefined, // the rest of Info stands without them
    );
    return () => (current = false);
  });

  $effect(() => {
    void mediaId;
    viewed.marking = false;
  });

  onDestroy(() => {
    viewed.shown = undefined;
    viewed.marking = false;
  });

  const actionsOf = ({ id }: Face, personId: string): Actions => [
    { label: t.someoneElse, icon: Pencil, run: () => askWho(mediaId, { faceId: id }) },
    { label: t.notThem, icon: UserRoundX, run: () => change(removeFromPerson(personId, { ids: [mediaId] })) },
  ];

  const add = () => (medium.kind === 'photo' && medium.previewUrl ? (viewed.marking = true) : askWho(mediaId, {}));
</script>

{#if faces && (own || faces.length)}
  <section aria-label={shell.people}>
    <div class="row">
      <h3 class="grow">{shell.people}</h3>
      {#if own && !viewed.marking}<Button class="end" icon={UserRoundPlus} label={t.addSomeone} onclick={add} />{/if}
    </div>
    {#if viewed.marking}
      <p class="small muted" role="status">{t.drawBox}</p>
      <div class="row marking">
        <Button onclick={() => askWho(mediaId, {})}>{t.noBox}</Button>
        <Button kind="quiet" onclick={() => (viewed.marking = false)}>{ui.cancel}</Button>
      </div>
    {/if}
    <ul onpointerleave={() => (viewed.pointedAt = undefined)} onfocusout={() => (viewed.pointedAt = undefined)}>
      {#each faces as face (face.id)}
        {const point = () => (viewed.pointedAt = face.id)}
        <li class="row" onpointerenter={point} onfocusin={point}>
          {#if face.personId}
            <a class="row grow who" href={pageOf(face.personId)}>
              <span class="face"><Portrait portrait={face.portrait} /></span>
              <span class={['clip', { muted: !face.name }]}>{nameOf(face)}</span>
            </a>
            {#if own}
              <span class="end">
                <Menu label={t.aboutFace(nameOf(face))} actions={actionsOf(face, face.personId)} />
              </span>
            {/if}
          {:else if !own}
            <span class="row grow who">
              <span class="face"><Portrait portrait={face.portrait} /></span>
              <span class="muted">{t.unnamed}</span>
            </span>
          {:else}
            <button class="row grow who" onclick={() => attempt(() => askWho(mediaId, { faceId: face.id }))}>
              <span class="face"><Portrait portrait={face.portrait} /></span>
              <span class="muted">{t.who}</span>
            </button>
          {/if}
        </li>
      {/each}
    </ul>
  </section>
{/if}

<style>
  section {
    margin-top: 14px;
    :global(.end) {
      margin-right: -10px;
    }
  }
  .marking {
    margin: 8px 0;
  }
  .who {
    gap: 12px;
    padding: 4px 0;
    border-radius: var(--radius);
  }
  .face {
    flex: none;
    width: 44px;
  }
</style>
