import { useState } from 'preact/hooks';
import { guest } from '../../net/guest';
import type { GroupMember, Named } from '../../protocol';
import { Name } from '../../race/Name';
import { Dialog } from '../../ui/Dialog';
import { Switch } from '../../ui/fields';
import { navigate } from '../../ui/navigate';
import { toast } from '../../ui/toast';
import { useAction } from '../../ui/useAction';
import { liftRemoval, removeMember, replaceLink, setOrganiser } from './api';
import type { View } from './view';

/** A group's members, as one of them sees them, with the buttons to leave or to manage. */
export function Members(view: View) {
  const { club, organises } = view;
  const [chosen, choose] = useState<string>();
  const you = guest.value?.id;
  const manages = ({ organiser }: GroupMember) => club.founder === you || (organises && !organiser);
  const member = club.members.find(({ player }) => player === chosen);
  const Question = chosen === you ? Leave : Manage;
  return (
    <>
      <h2>Members</h2>
      <ul class="plain-list group-list" aria-label="Members">
        {club.members.map((each) => (
          <li key={each.player}>
            <span class="racer">
              <Name label={each.label} />
              {each.organiser && <span class="badge good">organiser</span>}
              {each.program && <span class="badge">program</span>}
            </span>
            {(each.player === you || manages(each)) && (
              <button type="button" class="button small" onClick={() => choose(each.player)}>
                {each.player === you ? 'Leave' : 'Manage'}
              </button>
            )}
          </li>
        ))}
      </ul>
      {member && <Question {...view} member={member} onClose={() => choose(undefined)} />}
    </>
  );
}

interface QuestionProps extends View {
  member: GroupMember;
  onClose: () => void;
}

function Leave({ club, member, reload, onClose }: QuestionProps) {
  const [busy, run] = useAction();
  const founder = member.player === club.founder;
  const leave = () => run(() => removeMember(club.id, member.player).then(() => navigate('/g')));
  const stepDown = () => run(() => setOrganiser(club.id, member.player, false).then(onClose).finally(reload));
  return (
    <Dialog title="Leave the group?" onClose={onClose}>
      <p>
        {club.size === 1
          ? 'You are its last member, so the group will end. Its finished seasons stay at their own links.'
          : 'You drop out of any running season. The invitation link is the way back in.'}
      </p>
      {founder && club.members[1] && (
        <p>
          <bdi>{club.members[1].label}</bdi> has been here longest, and will run it.
        </p>
      )}
      <div class="actions">
        {member.organiser && !founder && (
          <button type="button" class="button" disabled={busy} onClick={stepDown}>
            Only stop organising
          </button>
        )}
        <button type="button" class="button" onClick={onClose}>
          Cancel
        </button>
        <button type="button" class="button primary" disabled={busy} onClick={leave}>
          Leave
        </button>
      </div>
    </Dialog>
  );
}

function Manage({ club, member, reload, onClose }: QuestionProps) {
  const [busy, run] = useAction();
  const [newLink, setNewLink] = useState(false);
  const act = (action: () => Promise<unknown>) => () => run(() => action().then(onClose).finally(reload));
  const remove = async () => {
    // In this order, they are never shown the new link.
    await removeMember(club.id, member.player);
    if (newLink) await replaceLink(club.id);
  };
  return (
    <Dialog title={member.label} onClose={onClose}>
      {club.founder === guest.value?.id && (
        <>
          <p>Organisers set up challenges, match nights and seasons, and can remove members.</p>
          <button
            type="button"
            class="button"
            disabled={busy}
            onClick={act(() => setOrganiser(club.id, member.player, !member.organiser))}
          >
            {member.organiser ? 'Make an ordinary member' : 'Make an organiser'}
          </button>
        </>
      )}
      <p>
        Someone who is removed drops out of any running season, and can’t join again until an organiser lets them back.
      </p>
      <Switch label="Replace the link too, so that they can’t look in" on={newLink} onChange={setNewLink} />
      <button type="button" class="button" disabled={busy} onClick={act(remove)}>
        Remove from the group
      </button>
    </Dialog>
  );
}

/** Those who were removed, for an organiser to let back. */
export function Removed({ club: { id, removed }, reload }: View) {
  const [busy, run] = useAction();
  if (!removed) return null;
  const lift = ({ player, label }: Named) =>
    run(async () => {
      await liftRemoval(id, player);
      toast(`${label} can join again with the group’s link.`);
      reload();
    });
  return (
    <>
      <h2>
        Removed <span class="small muted">Only organisers see this list.</span>
      </h2>
      <ul class="plain-list group-list" aria-label="Removed">
        {removed.map((each) => (
          <li key={each.player}>
            <Name label={each.label} />
            <button type="button" class="button small" disabled={busy} onClick={() => lift(each)}>
              Let back
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
