import { useId, useLayoutEffect } from 'preact/hooks';
import { guest, newcomerName } from '../net/guest';

interface Props {
  name: string;
  action: string;
  primary?: boolean;
  busy?: boolean;
  onSubmit: (name: string) => void;
}

/** Asks for a name. What a newcomer leaves in it is kept, even if they go on by another button or link. */
export function NameForm({ name, action, primary, busy, onSubmit }: Props) {
  const id = useId();
  const newcomer = guest.value === null;
  const shown = (newcomer && newcomerName.peek()) || name;
  const keep = (typed: string) => {
    if (newcomer) newcomerName.value = typed.trim() || name;
  };
  useLayoutEffect(() => keep(shown), [name, newcomer]);
  return (
    <form
      class="field"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(String(new FormData(event.currentTarget).get('name')).trim() || name);
      }}
    >
      <span>
        <label for={id}>Your name</label>
      </span>
      <div class="input-row">
        <input
          key={name}
          id={id}
          name="name"
          defaultValue={shown}
          placeholder={name}
          autoComplete="nickname"
          onInput={(event) => keep(event.currentTarget.value)}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button type="submit" class={primary ? 'button primary' : 'button'} disabled={busy}>
          {action}
        </button>
      </div>
    </form>
  );
}
