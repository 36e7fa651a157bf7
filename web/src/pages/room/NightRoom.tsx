import { describeGoal } from '../../race/describe';
import { getNight } from '../../race/night/api';
import { Champion } from '../../race/night/Champion';
import { NightTable, scoring } from '../../race/night/NightTable';
import { startingTime } from '../../race/night/text';
import { raceAddress } from '../../race/results/kept';
import { RacePodium } from '../../race/results/Podium';
import { Announcement, Showcase } from '../../race/results/Showcase';
import { Standings } from '../../race/results/Standings';
import { verdictInParts } from '../../race/results/verdict';
import { count, duration } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { Pending } from '../../ui/Shell';
import { ShareLink, useOrigin } from '../../ui/share';
import { useLoad } from '../../ui/useLoad';
import { Chat } from './Chat';
import { HeadStarts } from './HeadStarts';
import { Invite } from './Invite';
import { NightActions, NightHost, type NightProps } from './NightActions';
import { Audience } from './RaceAside';
import { LeaveButton, Roster, SitButton } from './Roster';
import { Seats } from './Seats';
import { SettingsSummary } from './Settings';

/** A match night's room between its races: before the first, in a break, and once it has a champion. */
export function NightRoom({ context, night }: NightProps) {
  const { room, you } = context;
  const finished = room.phase === 'finished';
  const played = finished ? room.race : room.race - 1;
  const people = [...room.players, ...room.watchers];
  const loaded = useLoad(
    async () => (played || night.endedAt ? getNight(room.watchCode) : undefined),
    room.watchCode,
    `${played} ${night.endedAt}`,
  );
  // A table from before the room's last change would name the wrong leader.
  const table = loaded.value?.played === played && loaded.value.endedAt === night.endedAt ? loaded.value : undefined;
  // Between rounds the felt shows the last one, and the players lie beneath it.
  const inBreak = finished && !night.endedAt;
  const invite = (
    <section class="panel" aria-label="Invite">
      <Invite room={room} />
    </section>
  );
  return (
    <>
      {night.endedAt && table && <Champion night={table} you={you} />}
      {inBreak && <Break context={context} night={night} />}
      {!finished && !night.endedAt && <Gathering context={context} night={night} />}
      {!table && (played > 0 || night.endedAt) && <Pending {...loaded} />}
      <div class="two-columns">
        <div class="stack">
          {table && (
            <NightTable night={table} you={you} people={people} target={night.endedAt ? undefined : '_blank'} />
          )}
          {night.endedAt && <Keep id={room.watchCode} group={table?.group} />}
          {finished && <LastRound context={context} night={night} />}
          {inBreak && <Players context={context} />}
          {played === 0 && !night.endedAt && <HowItGoes context={context} night={night} />}
        </div>
        <div class="stack">
          <div class="panel">
            <Chat context={context} />
          </div>
          {context.hosting && !night.endedAt && (
            <section class="panel stack">
              <h2>You run this night</h2>
              <NightHost context={context} night={night} />
            </section>
          )}
          {inBreak && invite}
        </div>
      </div>
    </>
  );
}

function Gathering({ context, night }: NightProps) {
  const { room } = context;
  return (
    <section class="banner felt">
      <div>
        <p>
          Match night{night.membersOnly && ' · members only'}
          {room.race > 1 && ` · round ${room.race} of ${night.rounds}`}
        </p>
        <h1>
          <bdi>{night.name}</bdi>
        </h1>
        {room.race === 1 && <p class="night-time">{startingTime(night.startsAt)}</p>}
        <p>
          {count(night.rounds, 'round')} of {room.variantName}. {describeGoal(room)}.
        </p>
      </div>
      <NightActions context={context} night={night} />
      <Seats context={context}>
        <SeatControls context={context} />
      </Seats>
    </section>
  );
}

function Break({ context, night }: NightProps) {
  const { room, you } = context;
  const { headline, detail, own } = verdictInParts(room, you);
  return (
    <Showcase
      art={<RacePodium room={room} you={you} />}
      own={own}
      actions={<NightActions context={context} night={night} />}
    >
      <p>
        <bdi>{night.name}</bdi> · round {room.race} of {night.rounds}
      </p>
      <Announcement headline={headline} detail={detail} />
    </Showcase>
  );
}

function LastRound({ context: { room, you }, night }: NightProps) {
  if (!room.standings?.length) return null;
  // In a break the link opens a new tab, since the next round would start without a player who had left.
  const target = night.endedAt ? undefined : '_blank';
  return (
    <section class="panel stack">
      <div class="row spread">
        <h2>Round {room.race}</h2>
        <a class="button small" href={raceAddress(room, 'replay')} target={target}>
          <Icon name="play" /> Replay
        </a>
      </div>
      <Standings room={room} you={you} />
    </section>
  );
}

function Players({ context }: Pick<NightProps, 'context'>) {
  const { room } = context;
  return (
    <section class="panel stack">
      <div class="row spread">
        <h2>Players</h2>
        {room.spectators > 0 && <Audience spectators={room.spectators} />}
      </div>
      <Roster context={context} />
      <SeatControls context={context} />
    </section>
  );
}

function SeatControls({ context }: Pick<NightProps, 'context'>) {
  const { room, hosting, member } = context;
  const waiting = room.phase === 'lobby' && room.race === 1;
  return (
    <>
      {member && waiting && (
        <p class="muted small">Your seat is kept if you close this page. Have it open when the night starts.</p>
      )}
      <div class="row spread">
        {hosting && waiting && <HeadStarts context={context} />}
        <div class="row">
          {(room.phase === 'lobby' || !context.racer) && <SitButton context={context} />}
          <LeaveButton context={context} />
        </div>
      </div>
    </>
  );
}

function HowItGoes({ context: { room }, night }: NightProps) {
  return (
    <>
      <section class="panel stack">
        <h2>How it goes</h2>
        <p>
          The night starts by itself, with whoever is here.
          {night.rounds > 1 &&
            ` Each round is a new deal, after a break of ${duration(night.breakSeconds)}. Come late, and you join the next one.`}{' '}
          Three minutes without a move end your round.
        </p>
        <p>{scoring} The most points make the champion.</p>
      </section>
      <SettingsSummary room={room} />
    </>
  );
}

function Keep({ id, group }: { id: string; group?: string }) {
  return (
    <section class="panel stack" aria-label="Share">
      <ShareLink label="The night’s page, which lasts for good" url={`${useOrigin()}/n/${id}`} />
      <div class="row fill">
        <a class="button" href={`/n/${id}`}>
          Open the night’s page
        </a>
        <a class="button" href={group ? `/g/${group}` : '/nights/new'}>
          {group ? 'Go to the group' : 'Plan the next one'}
        </a>
      </div>
    </section>
  );
}
