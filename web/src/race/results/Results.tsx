import type { ComponentChildren } from 'preact';
import { soloAddress } from '../../game/soloAddress';
import { isNotFound, serverInfo } from '../../net/http';
import { getReplay, racePath } from '../../net/rooms';
import type { Room } from '../../protocol';
import { Icon } from '../../ui/Icon';
import { Pending } from '../../ui/Shell';
import { ShareLink, useOrigin } from '../../ui/share';
import { useLoad } from '../../ui/useLoad';
import { DealFacts } from '../DealFacts';
import { nameOf } from '../Racer';
import { CarryOn } from './CarryOn';
import { Chart } from './Chart';
import { KeepOffer } from './KeepOffer';
import { describeKeeping, isUntouched, raceAddress, untouchedText } from './kept';
import { RacePodium } from './Podium';
import { Announcement, Showcase } from './Showcase';
import { Standings } from './Standings';
import { isWinner, verdictInParts } from './verdict';

interface Props {
  room: Room;
  you?: string;
  children?: ComponentChildren;
}

/** The headline of a finished race. Its children are the actions. */
export function Verdict({ room, you, children }: Props) {
  const { headline, detail, own } = verdictInParts(room, you);
  return (
    <Showcase art={<RacePodium room={room} you={you} />} own={own} actions={<div class="row">{children}</div>}>
      <p>
        {room.variantName} · race {room.race}
      </p>
      <Announcement headline={headline} detail={detail} />
    </Showcase>
  );
}

/**
 * The standings, chart, links and deal of a finished race. Its children go in the side column, and `target` applies
 * to its links.
 */
export function Results({
  room,
  you,
  target,
  underVerdict,
  children,
}: Props & { target?: string; underVerdict?: boolean }) {
  const untouched = isUntouched(room);
  // The replay is read again when a name changes, as it does when a player is deleted.
  const names = [...(room.standings ?? []), ...(room.ghosts ?? [])].map(({ name }) => name).join();
  const load = async () => (untouched ? undefined : getReplay(room.watchCode, room.race));
  const replay = useLoad(load, raceAddress(room), names);
  // A room can outlast its result, on a server that keeps results only briefly.
  const kept = !untouched && !isNotFound(replay.error);
  const own = room.standings?.find(({ player }) => player === you);
  return (
    <div class="two-columns">
      <div class="stack">
        <section class="panel stack" aria-label="Results">
          {(kept || untouched) && <CarryOn room={room} you={you} underVerdict={underVerdict} />}
          {kept ? (
            <div class="row next-steps">
              <a class="button" href={raceAddress(room, 'replay')} target={target}>
                <Icon name="play" /> Replay
              </a>
              <a class="button" href={raceAddress(room, 'review')} target={target}>
                <Icon name="outlook" /> {own ? 'Review my game' : 'Review'}
              </a>
              <a class="button" href={raceAddress(room, 'win')} target={target}>
                <Icon name="hint" /> Show me a win
              </a>
            </div>
          ) : untouched ? (
            <p class="row spread muted">
              {untouchedText}
              <a class="button" href={raceAddress(room, 'win')} target={target}>
                Show me a win
              </a>
            </p>
          ) : (
            <p class="muted">The replay of this race has expired.</p>
          )}
          <Standings room={room} you={you} />
        </section>
        {you && isWinner(room, you) && <KeepOffer what="this win" target={target} />}
        {kept && (
          <>
            <section class="panel stack">
              <h2>Cards home over time</h2>
              {replay.value ? <Chart replay={replay.value} you={you} /> : <Pending {...replay} />}
            </section>
            <ShareAndKeep room={room} ghost={own && own.home > (own.startHome ?? 0) ? you : undefined} />
          </>
        )}
      </div>
      <div class="stack">
        <section class="panel stack">
          <h2>The deal</h2>
          <DealFacts room={room} />
          <a class="small" href={soloAddress(room)} target={target}>
            Play this deal alone
          </a>
          <a class="small" href={`/c/new?variant=${room.variant}`} target={target}>
            Challenge a friend to a new deal
          </a>
        </section>
        {children}
      </div>
    </div>
  );
}

/** `ghost` is the player whose ghost a friend can be invited to race. */
function ShareAndKeep({ room, ghost }: { room: Room; ghost?: string }) {
  const server = useLoad(serverInfo).value;
  const link = useOrigin() + raceAddress(room);
  return (
    <section class="panel stack">
      <h2>Share and keep</h2>
      {ghost && (
        <ShareLink
          label="Race my ghost: a friend plays this deal against your progress"
          url={`${link}/ghost/${ghost}`}
        />
      )}
      <ShareLink label="Link to these results" url={link} />
      <Downloads room={room} />
      {server && (
        <p class="muted small">
          {describeKeeping(server.keepResultsSeconds)}
          {room.daily && server.keepResultsSeconds && ' The 20 best runs of each daily deal stay for good.'}
        </p>
      )}
    </section>
  );
}

function Downloads({ room }: { room: Room }) {
  const api = racePath(room.watchCode, room.race);
  const download = (path: string, suffix: string, text: string) => (
    <a key={path} class="button small" href={api + path} download={`fortyrace-${room.watchCode}-${room.race}${suffix}`}>
      <Icon name="download" /> {text}
    </a>
  );
  return (
    <>
      <div class="row">
        {download('', '.json', 'JSON')}
        {download('/results.csv', '.csv', 'CSV')}
      </div>
      <details class="fold records">
        <summary class="small">Each player’s game, as a record</summary>
        <div class="row">
          {room.standings?.map((standing) =>
            download(`/records/${standing.player}`, `-place-${standing.place}.txt`, nameOf(standing)),
          )}
        </div>
      </details>
    </>
  );
}
