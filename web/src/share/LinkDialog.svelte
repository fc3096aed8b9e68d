<!-- Creates a link, or edits the one that is given. -->
<script lang="ts">
  import { change } from '../account/session.svelte';
  import { albums } from '../albums/albums.svelte';
  import { createLink, updateLink, type Link, type LinkSettings } from '../api/client';
  import { Explained } from '../api/explain';
  import { formatBytes, gibibyte, today } from '../i18n/format';
  import { t as reactions } from '../reactions/messages';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import { Draft } from '../ui/draft.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Switch from '../ui/Switch.svelte';
  import { needsInside } from './inside';
  import InsideSwitch from './InsideSwitch.svelte';
  import { t } from './messages';

  /** `current` reads the link as it is now, which another device may change while this is open. */
  let { albumId, current, close }: { albumId: string; current?: () => Link } & Closable<Link> = $props();

  const inAWeek = Date.now() + 7 * 24 * 3600_000;
  // Swedish writes dates as a date input wants them.
  const dayOf = (instant: string | number) => new Date(instant).toLocaleDateString('sv');

  const link = $derived(current?.());
  const album = $derived(albums.byId.get(albumId));
  const draft = new Draft(() => ({
    label: link?.label ?? '',
    locked: link?.hasPassword ?? false,
    password: '',
    expires: !!link?.expiresAt,
    lastDay: dayOf(link?.expiresAt ?? inAWeek),
    allowDownloads: link?.allowDownloads ?? true,
    allowReactions: link?.allowReactions ?? false,
    showPositions: link?.showPositions ?? false,
    includeInside: link?.includeInside ?? (!!album && needsInside(album)),
    allowUploads: !!link?.uploadCapBytes,
    cap: Number(((link?.uploadCapBytes || 5 * gibibyte) / gibibyte).toPrecision(6)),
  }));
  const { fields } = draft;
  const newExpiry = $derived('expires' in draft.changes || 'lastDay' in draft.changes);

  /** Only what the user changed. A new link has the same defaults on the server, except for the albums inside. */
  function changedSettings(): LinkSettings {
    const { label, allowDownloads, allowReactions, showPositions, locked, allowUploads, cap } = draft.changes;
    const settings: LinkSettings = { label, allowDownloads, allowReactions, showPositions };
    settings.includeInside = link ? draft.changes.includeInside : fields.includeInside;
    if (locked === false) settings.password = '';
    else if (fields.locked && fields.password) settings.password = fields.password;
    if (newExpiry && fields.expires) settings.expiresAt = new Date(`${fields.lastDay}T23:59:59`).toISOString();
    else if (newExpiry) settings.neverExpires = true;
    if (allowUploads !== undefined || cap !== undefined)
      settings.uploadCapBytes = fields.allowUploads ? Math.ceil(fields.cap * gibibyte) : 0;
    return settings;
  }

  async function submit() {
    if (fields.allowUploads && fields.cap <= 0) throw new Explained(t.capNeeded);
    const settings = changedSettings();
    close(await change(link ? updateLink(albumId, link.id, settings) : createLink(albumId, settings)));
  }
</script>

<Dialog title={link ? t.editLink : t.newLink} {close}>
  <Form {submit} action={link ? undefined : t.createLink} cancel={close}>
    <InsideSwitch {albumId} bind:checked={fields.includeInside} />
    <Switch label={t.allowDownloads} hint={t.allowDownloadsHint} bind:checked={fields.allowDownloads} />
    <!-- A link to a selection has no album's page on which to read them. -->
    {#if album}<Switch label={reactions.allow} hint={reactions.allowHint} bind:checked={fields.allowReactions} />{/if}
    <Switch label={t.showPositions} hint={t.showPositionsHint} bind:checked={fields.showPositions} />
    <Switch label={t.allowUploads} hint={t.allowUploadsHint} bind:checked={fields.allowUploads} />
    {#if fields.allowUploads}
      <Field
        label={t.uploadCap}
        hint={link?.uploadedBytes ? t.capUsed(formatBytes(link.uploadedBytes)) : undefined}
        type="number"
        required
        max="1000000"
        step="any"
        bind:value={fields.cap}
      />
    {/if}
    <Switch label={t.askPassword} bind:checked={fields.locked} />
    {#if fields.locked}
      <!-- In plain sight: it is made to be passed on, and is no login for a browser to remember. -->
      <Field
        label={t.password}
        hint={link?.hasPassword ? t.keepPassword : undefined}
        required={!link?.hasPassword}
        maxlength={1024}
        autocomplete="off"
        autocapitalize="off"
        spellcheck="false"
        bind:value={fields.password}
      />
    {/if}
    <Switch label={t.expires} bind:checked={fields.expires} />
    {#if fields.expires}
      <Field
        label={t.lastDay}
        type="date"
        required
        min={newExpiry ? today() : undefined}
        max="9998-12-31"
        bind:value={fields.lastDay}
      />
    {/if}
    <Field label={t.label} hint={t.labelHint} maxlength={100} bind:value={fields.label} />
  </Form>
</Dialog>
