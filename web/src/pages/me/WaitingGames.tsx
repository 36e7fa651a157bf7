import { uploadedCodes, waitingUploads } from '../../net/uploads';
import { count } from '../../ui/format';

/** A text that changes once the games that waited in the browser have all been sent. */
export function uploadsVersion(): string {
  return waitingUploads.value > 0 ? 'waiting' : Object.values(uploadedCodes.value).join();
}

export function WaitingGames() {
  const waiting = waitingUploads.value;
  if (waiting === 0) return null;
  const [is, it] = waiting === 1 ? ['is', 'It'] : ['are', 'They'];
  return (
    <p class="notice" role="status">
      {count(waiting, 'finished game')} {is} waiting on this device. {it} will be counted here once the server can be
      reached.
    </p>
  );
}
