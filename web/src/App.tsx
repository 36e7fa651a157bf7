import { useEffect, useErrorBoundary } from 'preact/hooks';
import { findGuest } from './net/http';
import { Home } from './pages/home/Home';
import { Me } from './pages/me/Me';
import { GhostPage } from './pages/results/GhostPage';
import { RacePage } from './pages/results/RacePage';
import { RoomPage } from './pages/room/RoomPage';
import { RulesPage } from './pages/rules/RulesPage';
import { Solo } from './pages/solo/Solo';
import { Overlay } from './pages/watch/Overlay';
import { lazy } from './ui/lazy';
import { address } from './ui/navigate';
import { NoticePage, Shell } from './ui/Shell';
import { Toasts } from './ui/toast';

const Daily = lazy(async () => (await import('./pages/daily/Daily')).Daily);
const DailyResult = lazy(async () => (await import('./pages/daily/DailyResult')).DailyResult);

const roomPath = /^\/r\/([^/]+)(?:\/(watch|overlay)|\/races\/(\d+)(?:\/ghost\/([^/]+))?)?$/;

/** `?play`, or a seed even if mistyped; not the parameters that other sites add to a link. */
const soloQuery = /[?&](?:(?:-|%20|%23)?\d|(?:play|seed|variant|decks)\b)/;

function route(url: URL) {
  const path = url.pathname.replace(/(.)\/$/, '$1');
  if (path === '/') return soloQuery.test(url.search) ? <Solo /> : <Home />;
  if (path === '/me') return <Me />;
  if (path === '/daily' || path.startsWith('/daily/')) return <Daily />;
  if (path === '/rules') {
    return (
      <Shell>
        <RulesPage />
      </Shell>
    );
  }
  const [, typed, view, race, ghost] = roomPath.exec(path) ?? [];
  if (!typed) return <NoticePage title="No such page" text="Check the address, or start from the home page." />;
  // Spaces and the like that were pasted with a code arrive escaped.
  const code = typed.replace(/%[0-9a-f]{2}/gi, '').toUpperCase();
  if (ghost) return <GhostPage key={path} code={code} race={Number(race)} player={ghost} />;
  if (race) return <RacePage key={path} code={code} race={Number(race)} />;
  if (view === 'overlay') return <Overlay key={path} code={code} />;
  return <RoomPage key={path} code={code} role={view ? 'spectator' : 'player'} DailyResult={DailyResult} />;
}

export function App() {
  // This is only for the name in the header: a page that needs the guest asks again and reports a failure.
  useEffect(() => void findGuest().catch(() => {}), []);
  const [fault, recover] = useErrorBoundary((error) => reportError(error));
  useEffect(() => recover(), [address.value]);
  if (fault) {
    return (
      <NoticePage title="This page has broken" text="Your seat and your moves are kept on the server. Reload to go on.">
        <button type="button" class="button primary" onClick={() => location.reload()}>
          Reload
        </button>
      </NoticePage>
    );
  }
  return (
    <>
      {route(address.value)}
      <Toasts />
    </>
  );
}
