import { call } from '../../net/http';
import type { Keeping } from '../../protocol';
import { lifetime } from '../../ui/format';
import { address, useTitle } from '../../ui/navigate';
import { NoticePage, Pending, Shell } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';
import '../../ui/points.css';
import './privacy.css';

/** What this server keeps and for how long. A deletion ends here too. */
export function PrivacyPage() {
  if (!address.value.searchParams.has('deleted')) return <Kept />;
  return (
    <NoticePage
      title="You are deleted"
      text="Your name and games are gone, and this browser has forgotten you. If you made a passkey, you can remove it from your device’s passwords. You are welcome back any time, as someone new."
    >
      <a class="button" href="/privacy">
        What is kept
      </a>
    </NoticePage>
  );
}

function Kept() {
  useTitle('What is kept');
  const loaded = useLoad(() => call<Keeping>('GET', '/api/keeping'));
  return (
    <Shell>
      <div class="privacy stack">
        <h1>What is kept</h1>
        <p>
          There is no email, password, advertising or tracking here, and nothing loads from another site. From{' '}
          <a href="/me/account">your account</a> you can download all that is kept about you, or delete it.
        </p>
        {loaded.value ? <Periods keeping={loaded.value} /> : <Pending {...loaded} />}
      </div>
    </Shell>
  );
}

function Periods({ keeping }: { keeping: Keeping }) {
  const room = lifetime(keeping.roomSeconds);
  const results = keeping.resultSeconds
    ? `For ${lifetime(keeping.resultSeconds)}. The best runs of each daily deal stay for good.`
    : 'For good.';
  const periods = [
    [
      'Your name, your devices and your ways of signing in',
      `For ${lifetime(keeping.guestSeconds)} after your last visit, or for good once you have a recovery code or a passkey. The server can check your code, but can’t read it back.`,
    ],
    ['Finished games, with their moves and the names played under', `${results} Anyone with a game’s link can see it.`],
    [
      'Your list of games, slips, statistics, streaks and daily results',
      'For good. Daily leaderboards are public, with your name.',
    ],
    ['Challenges, and your results in them', 'For good. Anyone with a challenge’s link can see its table.'],
    [
      'Your groups',
      'Until you leave them, but a finished season keeps your row. Anyone with a group’s link can see its members.',
    ],
    ['Your points in match nights', 'For good. Anyone with a night’s link can see its table, with your name.'],
    ['Rooms, and who was in them', `For ${room} after their last change.`],
    ['Chat', 'Never stored. A room remembers its last lines only while someone is in it.'],
    ['Your network address', 'Only in memory, to share the server fairly. A proxy in front of it may keep a log.'],
    ['In this browser', 'A cookie that says who you are, your settings, and solo games that are unfinished or unsent.'],
  ];
  return (
    <>
      <section class="panel stack">
        <h2>For how long</h2>
        <dl>
          {periods.map(([what, period]) => (
            <div key={what}>
              <dt>{what}</dt>
              <dd>{period}</dd>
            </div>
          ))}
        </dl>
      </section>
      <section class="panel stack">
        <h2>If you delete yourself</h2>
        <ul class="points">
          <li>Your name leaves every page at once, and every device is signed out.</li>
          <li>Your solo games, daily replays, statistics, streaks and places in groups are deleted.</li>
          <li>
            Races with others keep your row and moves, and daily leaderboards, challenges, match nights and seasons your
            score, as “A former player”. That keeps everyone else’s places true.
          </li>
          <li>
            A room’s working log holds your name, out of sight, until it expires: {lifetime(keeping.logSeconds)} after
            everyone has left a finished race, or {room} after the last change to an unfinished one.
          </li>
          <li>Backups that were made earlier hold your data until whoever runs this server discards them.</li>
          <li>
            The server’s database may hold deleted data in its files until it reuses or rewrites them. No page or later
            backup can reach it.
          </li>
        </ul>
      </section>
    </>
  );
}
