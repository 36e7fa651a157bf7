import { useState } from 'preact/hooks';
import { getRoom } from '../../net/rooms';
import { navigate } from '../../ui/navigate';
import { useOrigin } from '../../ui/share';
import { messageOf } from '../../ui/toast';
import { pathOfInvitation } from './invitation';

export function JoinBox() {
  const [text, setText] = useState('');
  const [fault, setFault] = useState('');
  const origin = useOrigin();
  const join = async (event: Event) => {
    event.preventDefault();
    const path = pathOfInvitation(text, [location.host, new URL(origin).host]);
    if (!path) return setFault('Type a room’s code, or paste a link to this site.');
    // A mistyped code is best corrected here. A race's link isn't checked, as it outlasts its room.
    const code = /^\/r\/(\w+)(?:\/\w+)?$/.exec(path)?.[1];
    try {
      if (code) await getRoom(code);
      navigate(path);
    } catch (error) {
      setFault(messageOf(error));
    }
  };
  return (
    <form class="home-join" onSubmit={join}>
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
