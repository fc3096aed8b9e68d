<!-- Who reacted. The role comes first and from the server, since a visitor can give any name. -->
<script lang="ts">
  import type { Reaction } from '../api/client';
  import { t } from './messages';

  let { reaction }: { reaction: Reaction } = $props();
</script>

<span class={['role', reaction.authorRole]}>{t.roles[reaction.authorRole]}</span>
<bdi class="clip">{reaction.authorName}</bdi>

<style>
  .role {
    flex: none;
    padding: 1px 8px;
    border-radius: 1em;
    background: var(--accent-soft);
    color: var(--accent);
    font-size: 0.8em;
    font-weight: 600;
  }
  .visitor {
    background: none;
    box-shadow: inset 0 0 0 1px var(--outline);
    color: var(--muted);
  }
  bdi {
    font-weight: 620;
  }
</style>
