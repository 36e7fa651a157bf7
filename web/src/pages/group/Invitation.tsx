import { useState } from 'preact/hooks';
import { groupAddress } from '../../net/groups';
import { Confirm, Dialog } from '../../ui/Dialog';
import { ShareLink, useOrigin } from '../../ui/share';
import { toast } from '../../ui/toast';
import { useAction } from '../../ui/useAction';
import { renameGroup, replaceLink } from './api';
import type { View } from './view';

/** The link that lets friends in, with an organiser's buttons to replace it and to rename the group. */
export function Invitation({ club, organises, reload }: View) {
  const origin = useOrigin();
  const [asking, ask] = useState<'link' | 'name'>();
  const [busy, run] = useAction();
  const close = () => ask(undefined);
  const replace = () =>
    run(async () => {
      await replaceLink(club.id).finally(reload);
      toast('The group has a new link. The old one no longer works.');
    });
  const rename = (name: string) => run(() => renameGroup(club.id, name).then(close).finally(reload));
  return (
    <>
      <h2>Invite friends</h2>
      <ShareLink label="Anyone with this link can join" url={origin + groupAddress(club.id, club.invitation)} />
      {organises && (
        <div class="row">
          <button type="button" class="button small" disabled={busy} onClick={() => ask('link')}>
            Replace the link
          </button>
          <button type="button" class="button small" aria-label="Rename the group" onClick={() => ask('name')}>
            Rename
          </button>
        </div>
      )}
      {asking === 'link' && (
        <Confirm title="Replace the link?" action="Replace" onConfirm={replace} onClose={close}>
          Members stay. Nobody else can join or see the group with the old link.
        </Confirm>
      )}
      {asking === 'name' && (
        <Dialog title="Rename the group" onClose={close}>
          <form
            class="input-row"
            onSubmit={(event) => {
              event.preventDefault();
              rename(String(new FormData(event.currentTarget).get('group')));
            }}
          >
            <input name="group" aria-label="The group’s name" defaultValue={club.name} autoComplete="off" required />
            <button type="submit" class="button primary" disabled={busy}>
              Rename
            </button>
          </form>
        </Dialog>
      )}
    </>
  );
}
