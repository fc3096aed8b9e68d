<!-- Crops, straightens, turns and flips one photo, on the whole window. -->
<script lang="ts">
  import { FlipVertical2, RotateCw } from 'lucide';
  import { untrack } from 'svelte';
  import { change } from '../account/session.svelte';
  import { editMedia, type Medium } from '../api/client';
  import { t as library } from '../library/messages';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Form from '../ui/Form.svelte';
  import Switch from '../ui/Switch.svelte';
  import { toast } from '../ui/toasts.svelte';
  import { placement, wholeFrame } from '../viewer/placement';
  import CropFrame from './CropFrame.svelte';
  import { draftOf, mirrored, shaped, turned } from './geometry';
  import { t } from './messages';
  import { restoreEdits } from './stack';

  interface Props extends Closable {
    photo: Medium;
    /** The other photos of its stack, which get the same edits unless the user says otherwise. */
    companions: Medium[];
    /** The photo without its edits, which has loaded. */
    picture: HTMLImageElement;
  }
  let { photo, companions, picture, close }: Props = $props();

  let draft = $state(untrack(() => draftOf(photo.edits)));
  let wholeStack = $state(true);
  let room = $state({ width: 0, height: 0 });
  /** Width over height, or 0 for any. */
  let shape = $state(0);

  const aspect = $derived((picture.naturalWidth / picture.naturalHeight) ** (draft.rotation % 180 ? -1 : 1));
  const width = $derived(Math.max(Math.min(room.width, room.height * aspect), 1));
  const size = $derived({ width, height: width / aspect });
  const placed = $derived(placement({ ...draft, crop: wholeFrame }, size));
  const ratios = ['4:3', '3:2', '16:9', '3:4', '2:3', '9:16'].map((name) => {
    const [across = 1, down = 1] = name.split(':').map(Number);
    return { name, ratio: across / down };
  });

  function reshape() {
    if (shape) draft.crop = shaped(draft.crop, shape / aspect);
  }

  function replace(next: typeof draft) {
    draft = next;
    shape = 0;
  }

  async function submit() {
    const differs = ({ edits }: Medium) => JSON.stringify(draftOf(edits)) !== JSON.stringify(draft);
    // Saving what was shown must not put it back over another device's change.
    const changed = [photo, ...(wholeStack ? companions : [])].filter(differs);
    if (changed.length) {
      await change(editMedia({ ids: changed.map(({ id }) => id), edits: draft }));
      const text = changed.length > 1 ? t.editedFiles(changed.length) : t.edited;
      toast(text, { undo: () => change(restoreEdits(changed)) });
    }
    close(true);
  }
</script>

<Dialog title={library.crop} {close} full>
  <div class="room">
    <div class="measured" bind:clientWidth={room.width} bind:clientHeight={room.height}>
      <div class="frame" style:width="{size.width}px" style:height="{size.height}px">
        <div class="picture">
          <img
            src={picture.src}
            alt={t.picture}
            style:width="{placed.width}px"
            style:height="{placed.height}px"
            style:transform={placed.transform}
          />
        </div>
        <CropFrame bind:crop={draft.crop} {size} locked={!!shape} />
      </div>
    </div>
  </div>
  <div class="controls">
    <Form {submit} cancel={close}>
      <label class="row">
        {t.straighten}
        <input class="grow" type="range" min="-45" max="45" step="0.1" bind:value={draft.angle} />
        <span class="angle" aria-hidden="true">{draft.angle.toFixed(1)}°</span>
      </label>
      <div class="row">
        <Button icon={RotateCw} label={library.rotate} repeats onclick={() => replace(turned(draft))} />
        <Button icon={FlipVertical2} label={t.flip} repeats onclick={() => (draft = mirrored(draft))} />
        <select class="grow" aria-label={t.shape} bind:value={shape} onchange={reshape}>
          <option value={0}>{t.free}</option>
          <option value={aspect}>{t.original}</option>
          <option value={1}>{t.square}</option>
          {#each ratios as { name, ratio } (name)}<option value={ratio}>{name}</option>{/each}
        </select>
        <Button kind="quiet" onclick={() => replace(draftOf())}>{t.reset}</Button>
      </div>
      {#if companions.length}<Switch label={t.wholeStack(companions.length)} bind:checked={wholeStack} />{/if}
      <p class="small muted">{wholeStack ? t.hint : t.stacked}</p>
    </Form>
  </div>
</Dialog>

<style>
  .room {
    position: relative;
    flex: 1;
    min-height: 160px;
  }
  .measured {
    position: absolute;
    inset: 10px;
    display: grid;
    place-content: center;
  }
  .frame {
    position: relative;
  }
  .picture {
    position: absolute;
    inset: 0;
    overflow: clip;
  }
  img {
    position: absolute;
    max-width: none;
  }
  .controls {
    align-self: center;
    width: min(100%, 520px);
  }
  input {
    padding: 0;
    border: 0;
    background: none;
    box-shadow: none;
    accent-color: var(--accent);
  }
  .angle {
    width: 3.2em;
    font-variant-numeric: tabular-nums;
    text-align: end;
  }
</style>
