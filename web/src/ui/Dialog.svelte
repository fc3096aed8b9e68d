<!-- A modal card, which is a sheet on a phone. Open it with `openDialog`. -->
<script lang="ts">
  import { X } from 'lucide';
  import { untrack, type Snippet } from 'svelte';
  import { router } from '../shell/router.svelte';
  import Button from './Button.svelte';
  import { provideFrame } from './dialogs.svelte';
  import { t } from './messages';
  import { modal } from './modal';
  import { ignoreSecondTap } from './taps';
  import ToastHost from './ToastHost.svelte';

  interface Props {
    title: string;
    close: () => void;
    wide?: boolean;
    /** It takes the whole window. */
    full?: boolean;
    /** It shows something for the only time, so only its buttons close it. */
    secret?: boolean;
    /** A request is under way, which closing wouldn't take back. A `Form` inside says so by itself. */
    busy?: boolean;
    children: Snippet;
  }
  let { title, close, wide = false, full = false, secret = false, busy = false, children }: Props = $props();

  const id = $props.id();
  const frame = $state({ submitting: 0 });
  provideFrame(frame);
  const waiting = $derived(busy || frame.submitting > 0);
  const staying = $derived(waiting || secret);
  let typedIn = false;
  let pressedOutside = false;

  function onclick(event: MouseEvent) {
    if (!pressedOutside || event.target !== event.currentTarget || staying || typedIn) return;
    ignoreSecondTap(event);
    close();
  }

  // A dialog belongs to the page that opened it.
  const openedIn = router.visit;
  $effect(() => {
    if (router.visit !== openedIn) untrack(() => staying || close());
  });
</script>

<!-- Where `closedby` is unknown, a second Esc closes a dialog whatever it answers, so it opens again. -->
<dialog
  class={{ wide, full }}
  aria-labelledby={id}
  closedby={staying ? 'none' : 'closerequest'}
  oncancel={(event) => staying && event.preventDefault()}
  onclose={({ currentTarget }) => currentTarget.isConnected && (staying ? currentTarget.showModal() : close())}
  oninput={() => (typedIn = true)}
  onpointerdown={({ target, currentTarget }) => (pressedOutside = target === currentTarget)}
  {onclick}
  {@attach modal}
>
  <div class="stack">
    <h2 {id}>{title}</h2>
    {@render children()}
    <Button class="dismiss" icon={X} label={t.close} busy={waiting} onclick={() => close()} />
  </div>
  <ToastHost />
</dialog>

<style>
  dialog {
    width: 440px;
    max-height: 88dvh;
    padding: 0;
    border: 1px solid var(--line);
    border-radius: 20px;
    background: var(--raised);
    color: var(--text);
    box-shadow: var(--shadow);
    &::backdrop {
      background: #0d0b098c;
    }
  }
  .wide {
    width: 580px;
  }
  div {
    position: relative;
    padding: 22px 24px 24px;
    > :global(.dismiss) {
      position: absolute;
      top: 14px;
      right: 14px;
      color: var(--muted);
    }
  }
  h2 {
    padding-right: 36px;
  }
  @media (width < 600px) {
    dialog,
    .wide {
      width: 100%;
      max-width: none;
      margin-bottom: 0;
      border-width: 1px 0 0;
      border-radius: 20px 20px 0 0;
    }
    div {
      padding: 22px 20px calc(20px + env(safe-area-inset-bottom));
    }
  }
  .full {
    width: 100%;
    max-width: none;
    height: 100%;
    max-height: none;
    border: 0;
    border-radius: 0;
    div {
      display: flex;
      flex-direction: column;
      min-height: 100%;
    }
  }
</style>
