import { useId } from 'preact/hooks';

interface Props {
  name: string;
  action: string;
  primary?: boolean;
  busy?: boolean;
  onSubmit: (name: string) => void;
}

export function NameForm({ name, action, primary, busy, onSubmit }: Props) {
  const id = useId();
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
          defaultValue={name}
          placeholder={name}
          autoComplete="nickname"
          onFocus={(event) => event.currentTarget.select()}
        />
        <button type="submit" class={primary ? 'button primary' : 'button'} disabled={busy}>
          {action}
        </button>
      </div>
    </form>
  );
}
