import { ownIdAmong } from '../../net/guest';
import { isNotFound } from '../../net/http';
import { getRace, getReplay } from '../../net/rooms';
import type { Room } from '../../protocol';
import { nameOfRace, titleOf } from '../../race/describe';
import { ReplayView } from '../../race/replay/ReplayView';
import { Review } from '../../race/replay/Review';
import { Solution } from '../../race/replay/WinningLine';
import { isUntouched, raceAddress } from '../../race/results/kept';
import { RacePodium } from '../../race/results/Podium';
import { Results } from '../../race/results/Results';
import { RaceLinks } from '../../race/results/Series';
import { Showcase } from '../../race/results/Showcase';
import { Standings } from '../../race/results/Standings';
import { verdictInParts } from '../../race/results/verdict';
import { dateTime } from '../../ui/format';
import { address, useTitle } from '../../ui/navigate';
import { NoticePage, Pending, Shell } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';
import { findLiveRoom } from './liveRoom';
import { MissingRace } from './MissingRace';

const views = { results: 'Results', replay: 'Replay', review: 'Review', win: 'A win' };

/** A finished race at its permanent address. */
export function RacePage({ code, race }: { code: string; race: number }) {
  const loaded = useLoad(() => getRace(code, race));
  const room = loaded.value;
  useTitle(room && titleOf(room));
  if (isNotFound(loaded.error)) return <MissingRace code={code} />;
  if (!room) {
    return (
      <Shell>
        <Pending {...loaded} />
      </Shell>
    );
  }
  if (room.phase !== 'finished') {
    return (
      <NoticePage title="This race is not over" text="Its results and replay will be here when it is.">
        <a class="button primary" href={`/r/${code}/watch`}>
          Watch it
        </a>
      </NoticePage>
    );
  }
  return <FinishedRace room={room} />;
}

function FinishedRace({ room }: { room: Room }) {
  const you = ownIdAmong(room.players);
  const social = room.settings.seats > 1;
  const live = useLoad(async () => (social ? findLiveRoom(room, you) : undefined), you).value;
  // With the room gone, nothing tells whether later races were run in it.
  const races = live ? live.race - (live.phase === 'finished' ? 0 : 1) : room.race;
  const day = room.daily ?? room.practiceOf;
  const asked = address.value.searchParams.get('view');
  const view = Object.keys(views).find((each) => each === asked) ?? 'results';
  return (
    <Shell>
      {(!room.seed || view === 'results') && <Summary room={room} you={you} />}
      <div class="row spread race-title">
        <div>
          <h1>
            {room.variantName} · {nameOfRace(room).toLowerCase()}
          </h1>
          <p class="muted small">
            {room.endsAt && dateTime(room.endsAt)}
            {room.night && (
              <>
                {' '}
                · <a href={`/n/${room.watchCode}`}>The match night’s table</a>
              </>
            )}
            {day && (
              <>
                {' '}
                · <a href={`/daily/${day}?variant=${room.variant}`}>The daily deal’s leaderboard</a>
              </>
            )}
            {room.challenge && (
              <>
                {' '}
                · <a href={`/c/${room.challenge.id}`}>Deal {room.challenge.deal} of a challenge</a>
              </>
            )}
            {room.seed && hasRivals(room) && !isUntouched(room) && (
              <>
                {' '}
                · <a href={`${raceAddress(room)}/stage`}>Replay on the big screen</a>
              </>
            )}
            {live && !room.night && (
              <>
                {' '}
                · <a href={`/r/${live.code}`}>{live.code === live.watchCode ? 'Watch the room' : 'Go to the room'}</a>
              </>
            )}
          </p>
        </div>
        {room.seed && !isUntouched(room) && <Tabs room={room} view={view} />}
      </div>
      {!room.seed && <Sealed room={room} />}
      {room.seed && view !== 'results' && <Moves room={room} view={view} />}
      {room.seed && view === 'results' && (
        <Results room={room} you={you} underVerdict={hasRivals(room)}>
          {social && !room.night && races > 1 && (
            <section class="panel stack">
              <h2>Races of this room</h2>
              <RaceLinks watchCode={room.watchCode} races={races} />
            </section>
          )}
        </Results>
      )}
    </Shell>
  );
}

/** Who won, where there was anyone to beat. */
const hasRivals = ({ players, ghosts = [] }: Room) => players.length + ghosts.length > 1;

function Summary({ room, you }: { room: Room; you?: string }) {
  if (!hasRivals(room)) return null;
  const { headline, detail, own } = verdictInParts(room, you);
  return (
    <Showcase label="Verdict" art={<RacePodium room={room} you={you} />} own={own}>
      <h2 class="headline">{headline}</h2>
      <p>{detail}</p>
    </Showcase>
  );
}

function Tabs({ room, view }: { room: Room; view: string }) {
  return (
    <nav class="tabs" aria-label="Views of the race">
      {Object.entries(views).map(([each, name]) => (
        <a key={each} href={raceAddress(room, each)} aria-current={each === view ? 'page' : undefined}>
          {name}
        </a>
      ))}
    </nav>
  );
}

function Moves({ room, view }: { room: Room; view: string }) {
  const loaded = useLoad(() => getReplay(room.watchCode, room.race));
  const you = ownIdAmong(room.players);
  if (!loaded.value) return <Pending {...loaded} />;
  if (view === 'win') return <Solution replay={loaded.value} />;
  const View = view === 'review' ? Review : ReplayView;
  return <View key={you} replay={loaded.value} you={you} />;
}

function Sealed({ room }: { room: Room }) {
  return (
    <section class="panel stack">
      <Standings room={room} you={ownIdAmong(room.players)} />
      <p class="notice">
        {room.sealedUntil
          ? `This daily deal’s replay opens on ${dateTime(room.sealedUntil)}.`
          : 'The replay opens once the challenge has closed.'}
      </p>
    </section>
  );
}
