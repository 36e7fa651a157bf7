import { ownIdAmong } from '../../net/guest';
import { isNotFound } from '../../net/http';
import type { Night } from '../../protocol';
import { getNight } from '../../race/night/api';
import { CalendarLink } from '../../race/night/CalendarLink';
import { Champion } from '../../race/night/Champion';
import { NightTable, scoring } from '../../race/night/NightTable';
import { startingTime } from '../../race/night/text';
import { raceAddress } from '../../race/results/kept';
import { Pack } from '../../race/results/Pack';
import { Showcase } from '../../race/results/Showcase';
import { count, duration } from '../../ui/format';
import { useTitle } from '../../ui/navigate';
import { NoticePage, Pending, Shell } from '../../ui/Shell';
import { ShareLink, useOrigin } from '../../ui/share';
import { useLoad } from '../../ui/useLoad';
import { useRefresh } from '../../ui/useRefresh';

const refreshMs = 15_000;

/** A match night at its permanent address: before it starts, while it runs, and for good afterwards. */
export function NightPage({ code }: { code: string }) {
  const loaded = useLoad(() => getNight(code));
  const night = loaded.value;
  const origin = useOrigin();
  const unfinished = night !== undefined && !night.endedAt;
  useTitle(night?.name);
  useRefresh(loaded, unfinished ? refreshMs : undefined);
  if (isNotFound(loaded.error)) return <NoticePage title="No such match night" text={loaded.error.message} />;
  if (!night) {
    return (
      <Shell>
        <Pending {...loaded} />
      </Shell>
    );
  }
  const you = ownIdAmong(night.table.map(({ player }) => ({ id: player })));
  return (
    <Shell>
      {night.endedAt ? <Champion night={night} you={you} /> : <Unfinished night={night} />}
      <div class="two-columns">
        <div class="stack">
          <NightTable night={night} you={you} />
          <section class="panel stack">
            <h2>Rounds</h2>
            <p>
              {count(night.rounds, 'round')} of {night.variantName}, with {duration(night.settings.limitSeconds)} for{' '}
              {night.rounds === 1 ? 'it' : 'each'}. {night.endedAt && `${startingTime(night.startsAt)}.`}
            </p>
            {night.played === 0 && unfinished && <p class="muted small">{scoring}</p>}
            {night.played > 0 && (
              <nav class="row" aria-label="Results and replays">
                {Array.from({ length: night.played }, (_, i) => (
                  <a key={i} class="button" href={raceAddress({ watchCode: night.id, race: i + 1 })}>
                    Round {i + 1}
                  </a>
                ))}
              </nav>
            )}
          </section>
        </div>
        <section class="panel stack" aria-label="Share">
          <ShareLink label="Link to this page" url={`${origin}/n/${night.id}`} />
          <p class="muted small">It lasts for good, and gives no seat.</p>
          <div class="row">
            {night.group && (
              <a class="button" href={`/g/${night.group}`}>
                Go to the group
              </a>
            )}
            {night.endedAt && (
              <a class="button" href="/nights/new">
                Plan a match night
              </a>
            )}
          </div>
        </section>
      </div>
    </Shell>
  );
}

function Unfinished({ night }: { night: Night }) {
  const begun = night.played > 0 || night.startsAt <= Date.now();
  const starts = new Date(night.startsAt);
  const date = (
    <Pack large={String(starts.getDate())} small={starts.toLocaleDateString(undefined, { month: 'long' })} />
  );
  const actions = (
    <>
      <div class="row">
        {!begun && <CalendarLink code={night.code ?? night.id} />}
        <a class="button" href={`/r/${night.id}/watch`}>
          Watch
        </a>
        <a class="button" href={`/r/${night.code ?? night.id}/stage`} target="_blank" rel="noopener">
          Big screen
        </a>
        {night.code && (
          <a class="button large gold" href={`/r/${night.code}`}>
            Go to the room
          </a>
        )}
      </div>
      {!night.code && <p class="small">To play, ask the host for the invitation.</p>}
    </>
  );
  return (
    <Showcase art={date} actions={actions}>
      <p>Match night{night.membersOnly && ' · members only'}</p>
      <h1>
        <bdi>{night.name}</bdi>
      </h1>
      <p class="night-time">{startingTime(night.startsAt)}</p>
      <p>
        {night.played > 0 && `${night.played} of ${night.rounds} rounds played · `}
        {count(night.seated ?? 0, 'seat')} taken
      </p>
    </Showcase>
  );
}
