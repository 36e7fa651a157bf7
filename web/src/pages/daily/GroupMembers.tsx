import { useState } from 'preact/hooks';
import { guest } from '../../net/guest';
import type { GroupTables, Named } from '../../protocol';
import { Name } from '../../race/Name';
import { Confirm } from '../../ui/Dialog';
import { navigate } from '../../ui/navigate';
import { toast } from '../../ui/toast';
import { useAction } from '../../ui/useAction';
import { dayAddress, liftRemoval, removeMember } from './api';

interface Props {
  group: GroupTables;
  onChange: () => void;
}

/** A group's members, as one of them sees them, with the buttons to leave or to remove. */
export function Members({ group, onChange }: Props) {
  const [going, setGoing] = useState<Named>();
  const [, run] = useAction();
  const you = guest.value?.id;
  const leaving = going?.player === you;
  const remove = ({ player }: Named) =>
    run(async () => {
      await removeMember(group.id, player);
      if (player === you) navigate(dayAddress({ variant: group.variant }));
      else onChange();
    });
  const afterLeaving =
    group.size === 1 ? 'You are its last member, so the group will end.' : 'The link is the way back in.';
  return (
    <>
      <ul class="plain-list daily-members" aria-label="Members">
        {group.week.map((member) => (
          <li key={member.player}>
            <span class="racer">
              <Name label={member.label} />
              {member.program && <span class="badge">program</span>}
            </span>
            {(member.player === you || group.founder === you) && (
              <button type="button" class="button small" onClick={() => setGoing(member)}>
                {member.player === you ? 'Leave' : 'Remove'}
              </button>
            )}
          </li>
        ))}
      </ul>
      {going && (
        <Confirm
          title={leaving ? 'Leave the group?' : `Remove ${going.label}?`}
          action={leaving ? 'Leave' : 'Remove'}
          onConfirm={() => remove(going)}
          onClose={() => setGoing(undefined)}
        >
          {leaving ? afterLeaving : 'They can’t join again until you let them back.'}
        </Confirm>
      )}
    </>
  );
}

/** Those who were removed, for the founder to let back. */
export function Removed({ group: { id, removed }, onChange }: Props) {
  const [busy, run] = useAction();
  if (!removed) return null;
  const lift = ({ player, label }: Named) =>
    run(async () => {
      await liftRemoval(id, player);
      toast(`${label} can join again with the group’s link.`);
      onChange();
    });
  return (
    <>
      <h2>
        Removed <span class="small muted">Only you see this list.</span>
      </h2>
      <ul class="plain-list daily-members" aria-label="Removed">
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
