import { createGroup, groupAddress } from '../net/groups';
import { navigate } from '../ui/navigate';
import { useAction } from '../ui/useAction';

/** Founds a group, and goes to its page. */
export function NewGroup() {
  const [busy, run] = useAction();
  const create = (name: string) => run(async () => navigate(groupAddress((await createGroup(name)).id)));
  return (
    <form
      class="input-row"
      onSubmit={(event) => {
        event.preventDefault();
        create(String(new FormData(event.currentTarget).get('group')));
      }}
    >
      <input name="group" aria-label="Name of a new group" placeholder="Name a new group" autoComplete="off" required />
      <button type="submit" class="button" disabled={busy}>
        Create
      </button>
    </form>
  );
}
