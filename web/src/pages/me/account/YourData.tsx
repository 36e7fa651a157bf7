import { useState } from 'preact/hooks';
import { call, callOnce, Refusal } from '../../../net/http';
import { forgetPlayer } from '../../../net/storage';
import type { Deleted, Failure, Guest } from '../../../protocol';
import { Dialog } from '../../../ui/Dialog';
import { messageOf } from '../../../ui/toast';
import { useAction } from '../../../ui/useAction';
import '../../../ui/points.css';

/** Fetches the whole file before saving it, where a link would save a refusal too. */
async function download(): Promise<void> {
  const cutOff = () => {
    throw new Refusal('unavailable', 'The download didn’t arrive whole. Check your connection and try again.');
  };
  const response = await fetch('/api/me/export').catch(cutOff);
  if (!response.ok) {
    const { error } = (await response.json().catch(cutOff)) as Failure;
    // An ordinary call finds out whether the device was signed out or its player deleted, and acts on it.
    if (error.code === 'unauthorized') await call('GET', '/api/me');
    throw new Refusal(error.code, error.message);
  }
  const link = document.createElement('a');
  link.href = URL.createObjectURL(await response.blob().catch(cutOff));
  link.download = /filename="(.+)"/.exec(response.headers.get('Content-Disposition') ?? '')?.[1] ?? 'fortyrace.json';
  link.click();
  // Safari reads the address only once its own question has been answered.
  setTimeout(() => URL.revokeObjectURL(link.href), 10 * 60_000);
}

function DownloadButton({ label }: { label: string }) {
  const [busy, run] = useAction();
  return (
    <button type="button" class="button" aria-disabled={busy} onClick={() => run(download)}>
      {busy ? 'Gathering your games…' : label}
    </button>
  );
}

/** Downloads all that is kept about the player, or deletes it. */
export function YourData({ me }: { me: Guest }) {
  const [asking, setAsking] = useState(false);
  return (
    <section class="panel stack">
      <h2>Your data</h2>
      <p class="muted">
        Take a copy of everything that this server keeps about you, with the moves of every game.{' '}
        <a href="/privacy">What is kept, and for how long</a>
      </p>
      <DownloadButton label="Download my data" />
      <button type="button" class="button" onClick={() => setAsking(true)}>
        Delete me…
      </button>
      <p class="muted small">
        Your player id, should whoever runs this server ask for it: <code>{me.id}</code>
      </p>
      {asking && <ConfirmDeletion me={me} onClose={() => setAsking(false)} />}
    </section>
  );
}

function ConfirmDeletion({ me, onClose }: { me: Guest; onClose: () => void }) {
  const [sure, setSure] = useState(false);
  const [failure, setFailure] = useState('');
  const [busy, run] = useAction();
  const erase = async () => {
    try {
      // Naming the player keeps a tab that is out of date from deleting whoever has signed in since.
      await callOnce<Deleted>('DELETE', `/api/me?player=${me.id}`);
      await forgetPlayer();
    } catch (error) {
      setFailure(messageOf(error));
    }
  };
  return (
    <Dialog title="Delete you for good?" onClose={onClose}>
      <ul class="points">
        <li>Your solo games, statistics, streaks and places in groups are deleted.</li>
        <li>
          The name <bdi>{me.name}</bdi> disappears. Races with others and daily leaderboards keep your row, as “A former
          player”.
        </li>
        <li>Every device is signed out, and any recovery code or passkey stops working.</li>
        <li>This browser forgets its games and settings.</li>
      </ul>
      <DownloadButton label="Download my data first" />
      <label class="check">
        <input type="checkbox" checked={sure} onChange={(event) => setSure(event.currentTarget.checked)} />I understand
        that nobody can undo this
      </label>
      {failure && (
        <p class="notice warning" role="alert">
          {failure}
        </p>
      )}
      <div class="actions">
        <button type="button" class="button" onClick={onClose}>
          Cancel
        </button>
        <button type="button" class="button danger" disabled={!sure || busy} onClick={() => run(erase)}>
          Delete me
        </button>
      </div>
    </Dialog>
  );
}
