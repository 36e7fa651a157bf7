import { useState } from 'preact/hooks';
import type { Room } from '../../protocol';
import { Dialog } from '../../ui/Dialog';
import { Icon } from '../../ui/Icon';
import { QrCode, ShareLink, useOrigin } from '../../ui/share';
import { StageLink } from './StageLink';

/** The room's code and links. Someone who came by the watch code gets only the watch links. */
export function Invite({ room }: { room: Room }) {
  const origin = useOrigin();
  const [scanning, setScanning] = useState(false);
  const link = `${origin}/r/${room.code}`;
  const forWatchers = (
    <div class="stack">
      <ShareLink label="Watch-only link" url={`${origin}/r/${room.watchCode}/watch`} />
      <ShareLink label="Big screen, without the room code" url={`${origin}/r/${room.watchCode}/stage`} />
      <ShareLink label="Overlay for streaming software" url={`${origin}/r/${room.watchCode}/overlay`} />
      <p class="muted small">All follow rematches, and none gives a seat. The overlay has a transparent background.</p>
    </div>
  );
  if (room.code === room.watchCode) return forWatchers;
  return (
    <div class="stack invite">
      <div class="row spread">
        <p class="field">
          <span>Room code</span>
          <strong class="room-code" translate={false}>
            {room.code}
          </strong>
        </p>
        <div class="row">
          {' '}
          <button type="button" class="button" onClick={() => setScanning(true)}>
            <Icon name="qr" /> QR code
          </button>
          <StageLink room={room} />
        </div>
      </div>
      <ShareLink label="Invite link" url={link} />
      <details class="fold">
        <summary class="small">Links for spectators and streams</summary>
        {forWatchers}
      </details>
      {scanning && (
        <Dialog title="Scan to join" onClose={() => setScanning(false)}>
          <QrCode text={link} />
          <strong class="room-code centred" translate={false}>
            {room.code}
          </strong>
        </Dialog>
      )}
    </div>
  );
}
