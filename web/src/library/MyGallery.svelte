<!-- A gallery of the signed-in user's: it follows their changes, and has the usual actions unless given others. -->
<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import { session } from '../account/session.svelte';
  import Gallery from '../timeline/Gallery.svelte';
  import { download, mediaActions } from './actions';
  import { mayEdit } from './rights';

  let { count = $bindable(), ...rest }: ComponentProps<typeof Gallery> = $props();
</script>

<Gallery revision={session.revision} actions={mediaActions} editable={mayEdit} {download} bind:count {...rest} />
