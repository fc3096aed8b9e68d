import { session } from '../account/session.svelte';
import { listAlbumInvitations, type AlbumInvitation } from '../api/client';
import { connection } from '../api/connection.svelte';

/** The albums that the user is invited to. */
class Invitations {
  open = $state.raw<AlbumInvitation[]>([]);

  /** Call it in an effect. An invitation raises the revision of whoever gets it. */
  keepFresh() {
    const asked = session.revision;
    void connection.returns;
    listAlbumInvitations().then(
      ({ items }) => asked === session.revision && (this.open = items),
      () => {}, // the next change, or the end of the outage, asks again
    );
  }
}

export const invitations = new Invitations();
