<script lang="ts">
  import { LogOut } from 'lucide';
  import { session } from '../account/session.svelte';
  import PeopleSection from '../people/PeopleSection.svelte';
  import PhonesSection from '../phones/PhonesSection.svelte';
  import SecuritySections from '../security/SecuritySections.svelte';
  import { t as shell } from '../shell/messages';
  import Page from '../shell/Page.svelte';
  import Button from '../ui/Button.svelte';
  import AppearanceSection from './AppearanceSection.svelte';
  import DeleteAccountSection from './DeleteAccountSection.svelte';
  import { t } from './messages';
  import PasswordSection from './PasswordSection.svelte';
  import ProfileSection from './ProfileSection.svelte';
  import StorageSection from './StorageSection.svelte';
</script>

<Page title={shell.settings}>
  {#snippet tools()}
    <Button icon={LogOut} onclick={() => session.logOut()}>{t.logOut}</Button>
  {/snippet}
  <ProfileSection />
  <PhonesSection />
  <PeopleSection />
  <AppearanceSection />
  <StorageSection />
  <PasswordSection />
  <SecuritySections />
  <DeleteAccountSection />
</Page>
