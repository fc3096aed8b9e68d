<!-- Stands in for the sign-up form where the server would refuse it. -->
<script lang="ts">
  import { explainProblem } from '../api/explain';
  import Doorway from './Doorway.svelte';
  import { t } from './messages';

  let { code }: { code: 'invitation_required' | 'invalid_invitation' } = $props();
</script>

<Doorway title={code === 'invalid_invitation' ? t.invitationOver : t.byInvitation} text={explainProblem({ code })}>
  <p class="muted">{t.haveAccount} <a href="/">{t.logIn}</a></p>
</Doorway>
