<script lang="ts">
  import { Check, UserPlus, X, type IconNode } from 'lucide';
  import { t as shell } from '../shell/messages';
  import Page from '../shell/Page.svelte';
  import Button from '../ui/Button.svelte';
  import Icon from '../ui/Icon.svelte';
  import Section from '../ui/Section.svelte';
  import { editTerms } from './changes';
  import { t } from './messages';
  import { partners } from './partners.svelte';
  import PartnerSections from './PartnerSections.svelte';
</script>

{#snippet lines(heading: string, icon: IconNode, texts: string[])}
  <h3>{heading}</h3>
  <ul class="stack">
    {#each texts as text (text)}
      <li><span class="muted"><Icon {icon} size={18} /></span>{text}</li>
    {/each}
  </ul>
{/snippet}

<Page title={shell.partners}>
  <div class="stack intro">
    <p>{t.intro}</p>
    <div>
      <Button kind={partners.all?.length ? 'plain' : 'primary'} icon={UserPlus} onclick={() => editTerms()}>
        {t.share}
      </Button>
    </div>
  </div>
  <PartnerSections />
  <Section title={t.meaning} text={t.meaningText}>
    {@render lines(t.sharedHeading, Check, t.shared)}
    {@render lines(t.privateHeading, X, t.private)}
  </Section>
</Page>

<style>
  .intro {
    max-width: 68ch;
    margin-bottom: 12px;
  }
  ul {
    gap: 8px;
  }
  li {
    display: flex;
    gap: 10px;
  }
  li span {
    flex: none;
    padding-top: 3px;
  }
</style>
