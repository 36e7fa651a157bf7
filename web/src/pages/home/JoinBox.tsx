import { useState } from 'preact/hooks';
import { getRoom } from '../../net/http';
import { navigate } from '../../ui/navigate';
import { messageOf } from '../../ui/toast';
import { pathOfInvitation } from './invitation';

export function JoinBox() {
  const [text, setText] = useState('');
  const [fault, setFault] = useState('');
  const join = async (event: Event) => {
    event.preventDefault();
    const path = pathOfInvitation(text);
    if (!path) return setFault('Type the room’s code, or paste its link.');
    try {
      await getRoom(path.split('/')[2] ?? '');
      navigate(path);
    } catch (error) {
      setFault(messageOf(error));
    }
  };
  return (
    <form class="panel stack" onSubmit={join}>
      <h2>Been invited?</h2>
      <div class="input-row">
        <input
          aria-label="Room code or link"
          aria-invalid={fault !== ''}
          placeholder="Room code or link"
          autoCapitalize="characters"
          autoComplete="off"
          spellcheck={false}
          enterKeyHint="go"
          value={text}
          onInput={(event) => {
            setText(event.currentTarget.value);
            setFault('');
          }}
        />
        <button type="submit" class="button primary">
          Join
        </button>
      </div>
      {fault && (
        <p class="error small" role="alert">
          {fault}
        </p>
      )}
    </form>
  );
}
