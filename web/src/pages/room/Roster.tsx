import { useState } from 'preact/hooks';
import type { Player } from '../../protocol';
import { labelOf } from '../../race/endings';
import { HeadStartBadge } from '../../race/HeadStartBadge';
import { colourOf, nameOf, Racer } from '../../race/Racer';
import { Confirm } from '../../ui/Dialog';
import { Switch } from '../../ui/fields';
import { count } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { lazy } from '../../ui/lazy';
import { navigate } from '../../ui/navigate';
import type { RoomContext } from './context';

const PlayerDialog = lazy(async () => (await import('./PlayerDialog')).PlayerDialog);

/** With more people than this, their cards are small. */
export const crowd = 6;

/** Everyone in the room, with the host's powers over each. */
export function Roster({ context }: { context: RoomContext }) {
  const { room, you, hosting } = context;
  const [picked, setPicked] = useState('');
  const everyone = [...room.players, ...room.watchers];
  const absentHost = everyone.find(({ id }) => id === room.standInFor);
  const asksReady = (player: Player, racing: boolean) =>
    room.night
      ? room.phase === 'finished' && (racing || player.waiting === true)
      : room.phase === 'lobby' && !(room.public && room.race === 1) && racing && player.id !== room.host;
  const isSet = (player: Player, racing: boolean) =>
    racing && !player.gone && (player.bot || (player.online && (player.ready || !asksReady(player, racing))));
  const chosen = everyone.find(({ id }) => id === picked);
  return (
    <>
      <ul class={`plain-list roster ${everyone.length > crowd ? 'crowded' : ''}`} aria-label="Players">
        {everyone.map((player, i) => (
          <li key={player.id} class={isSet(player, i < room.players.length) ? 'face-up' : ''}>
            <Racer
              label={player.label}
              colour={colourOf(room, player.id)}
              bot={player.bot}
              program={player.program}
              you={player.id === you}
            />
            <HeadStartBadge room={room} startHome={player.startHome} full />
            {player.id === room.host && <span class="badge">{room.standInFor ? 'Stand-in host' : 'Host'}</span>}
            {i >= room.players.length && (
              <span class="badge">{player.waiting ? `Next ${room.night ? 'round' : 'race'}` : 'Watching'}</span>
            )}
            <Presence player={player} showReady={asksReady(player, i < room.players.length)} />
            {player.id === you && (
              <button type="button" class="button small quiet" aria-label="Rename" onClick={() => setPicked(you)}>
                <Icon name="pencil" />
              </button>
            )}
            {player.id !== you &&
              hosting &&
              !player.gone &&
              player.id !== room.standInFor &&
              (!room.public || player.bot) && (
                <button
                  type="button"
                  class="button small quiet"
                  aria-label={`Manage ${nameOf(player)}`}
                  onClick={() => setPicked(player.id)}
                >
                  <Icon name="more" />
                </button>
              )}
          </li>
        ))}
      </ul>
      {hosting && absentHost && (
        <p class="muted small">
          You are the host until <bdi>{absentHost.label}</bdi> is back.
        </p>
      )}
      {chosen && <PlayerDialog context={context} player={chosen} onClose={() => setPicked('')} />}
    </>
  );
}

function Presence({ player, showReady }: { player: Player; showReady: boolean }) {
  if (player.gone) return <span class="badge">{labelOf(player.gone)}</span>;
  if (!player.online && !player.bot) return <span class="badge warning">Offline</span>;
  if (!showReady) return null;
  if (!player.ready && !player.bot) return <span class="muted small unready">Not ready</span>;
  return (
    <span class="badge good">
      <Icon name="check" /> Ready
    </span>
  );
}

/** The two settings that the host can change at any time. */
export function RoomSwitches({ context: { room, hosting, send } }: { context: RoomContext }) {
  if (!hosting || room.public) return null;
  const { locked, spectatorChat } = room.settings;
  return (
    <div>
      <Switch
        label="Lock the room to newcomers"
        on={locked}
        onChange={(locked) => send({ type: 'configure', locked })}
      />
      <Switch
        label="Let spectators chat"
        on={spectatorChat}
        onChange={(spectatorChat) => send({ type: 'configure', spectatorChat })}
      />
    </div>
  );
}

export function SitButton({ context: { room, member, racer, send } }: { context: RoomContext }) {
  if (!member) return null;
  const playing = racer !== undefined || member.waiting === true;
  if (playing && room.settings.seats === 1) return null;
  return (
    <button
      type="button"
      class={playing ? 'button small' : 'button small primary'}
      onClick={() => send({ type: 'sit', watching: playing })}
    >
      {playing ? 'Watch instead' : 'Take a seat'}
    </button>
  );
}

export function LeaveButton({ context: { room, member, racer, send, connection } }: { context: RoomContext }) {
  const [asking, setAsking] = useState(false);
  if (!member) return null;
  const leave = () => {
    if (!send({ type: 'leave' })) return;
    // The server closes the socket once it has the command; going sooner could lose it.
    const stop = connection.status.subscribe((status) => {
      if (status === 'online') return;
      stop();
      navigate('/');
    });
  };
  const racing = room.phase === 'racing' && racer && !racer.outcome;
  const kept = room.night ? ', and you keep your points' : member.points > 0 ? ', and your series score is kept' : '';
  const wayBack = room.settings.locked
    ? 'The room is locked, so you may not get back in.'
    : `You can come back by its link while a seat is free${kept}.`;
  return (
    <>
      <button type="button" class="button small" onClick={() => setAsking(true)}>
        Leave the room
      </button>
      {asking && (
        <Confirm
          title={racing ? 'Leave in mid-race?' : 'Leave the room?'}
          action={racing ? 'Resign and leave' : 'Leave'}
          onConfirm={leave}
          onClose={() => setAsking(false)}
        >
          {racing ? `You finish with ${count(racer.best, 'card')} home.` : wayBack}
        </Confirm>
      )}
    </>
  );
}
