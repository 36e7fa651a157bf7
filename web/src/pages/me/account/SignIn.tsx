import { useEffect, useId, useState } from 'preact/hooks';
import { comeBack } from '../../../net/account';
import type { Guest } from '../../../protocol';
import { address } from '../../../ui/navigate';
import { messageOf, toast } from '../../../ui/toast';
import { useAction } from '../../../ui/useAction';
import { codeIn } from './recoveryText';
import { passkeysWork, provePasskey } from './webauthn';

/** Signs this browser in by a recovery code or a passkey. A failure stays in sight, beside what was typed. */
export function SignIn({ onDone }: { onDone?: () => void }) {
  const id = useId();
  const [code, setCode] = useState('');
  const [failure, setFailure] = useState('');
  const [busy, run] = useAction();
  useEffect(() => {
    const scanned = new URLSearchParams(address.value.hash.slice(1)).get('recovery');
    if (!scanned) return;
    setCode(scanned);
    history.replaceState(null, '', '#recovery');
  }, [address.value]);
  const attempt = (way: () => Promise<Guest>) =>
    run(async () => {
      setFailure('');
      try {
        toast(`Welcome back, ${(await way()).name}.`);
        onDone?.();
      } catch (error) {
        setFailure(messageOf(error));
      }
    });
  const byPasskey = async () => comeBack('/api/passkeys/sign-ins', await provePasskey());
  return (
    <>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(() => comeBack('/api/recoveries', { code: codeIn(code) }));
        }}
      >
        <label class="field">
          <span>Recovery code</span>
          <input
            class="code-input"
            value={code}
            required
            placeholder="30 letters and digits"
            autoComplete="off"
            autoCapitalize="characters"
            autoCorrect="off"
            spellcheck={false}
            aria-describedby={id}
            onInput={(event) => setCode(event.currentTarget.value)}
          />
        </label>
        <p id={id} class="error" role="alert" hidden={!failure}>
          {failure}
        </p>
        <button type="submit" class="button primary" disabled={busy}>
          Sign in
        </button>
      </form>
      {passkeysWork() && (
        <button type="button" class="button" disabled={busy} onClick={() => attempt(byPasskey)}>
          Use a passkey
        </button>
      )}
      <p class="muted small">Still signed in on another device? Make a link on its account page, and open that here.</p>
    </>
  );
}
