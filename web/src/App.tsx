import { useEffect, useErrorBoundary } from 'preact/hooks';
import { asksForSolo } from './game/soloAddress';
import { cookieNeeded, findGuestOnce } from './net/guest';
import { signedOut } from './net/http';
import { Home } from './pages/home/Home';
import { RoomPage } from './pages/room/RoomPage';
import type { RoomProps } from './pages/room/RoomView';
import { Solo } from './pages/solo/Solo';
import { keepStocked } from './pages/solo/stock';
import { GuestBoundary } from './ui/GuestBoundary';
import { followGuest } from './ui/guestAcrossTabs';
import { lazy, lazyPage } from './ui/lazy';
import { address } from './ui/navigate';
import { NoticePage } from './ui/Shell';
import { Toasts } from './ui/toast';

// What neither a solo game nor an invitation needs is fetched when it is first shown, with its styles.
const AccountPage = lazyPage(async () => (await import('./pages/me/account/AccountPage')).AccountPage);
const ChallengePages = lazyPage(async () => (await import('./pages/challenge/ChallengePages')).ChallengePages);
const Daily = lazyPage(async () => (await import('./pages/daily/Daily')).Daily);
const GhostPage = lazyPage(async () => (await import('./pages/results/GhostPage')).GhostPage);
const GroupPages = lazyPage(async () => (await import('./pages/group/GroupPages')).GroupPages);
const Guide = lazyPage(async () => (await import('./game/guide/Guide')).Guide);
const Me = lazyPage(async () => (await import('./pages/me/Me')).Me);
const NewNight = lazyPage(async () => (await import('./pages/night/NewNight')).NewNight);
const NightPage = lazyPage(async () => (await import('./pages/night/NightPage')).NightPage);
const PrivacyPage = lazyPage(async () => (await import('./pages/privacy/PrivacyPage')).PrivacyPage);
const RacePage = lazyPage(async () => (await import('./pages/results/RacePage')).RacePage);
const RulesPage = lazyPage(async () => (await import('./pages/rules/RulesPage')).RulesPage);
const SignedOut = lazyPage(async () => (await import('./pages/me/account/SignedOut')).SignedOut);
const StagePage = lazyPage(async () => (await import('./pages/stage/StagePage')).StagePage);
const StageReplay = lazyPage(async () => (await import('./pages/stage/StageReplay')).StageReplay);
const Strategy = lazyPage(async () => (await import('./pages/strategy/Strategy')).Strategy);
const ChallengeResult = lazy(async () => (await import('./pages/challenge/ChallengeResult')).ChallengeResult);
const DailyResult = lazy(async () => (await import('./pages/daily/DailyResult')).DailyResult);
const DailyTables = lazy(async () => (await import('./pages/daily/GroupTables')).DailyTables);
const Overlay = lazy(async () => (await import('./pages/watch/Overlay')).Overlay);
const SoloWin = lazy(async () => (await import('./pages/solo/SoloWin')).SoloWin);

const SealedResult: RoomProps['SealedResult'] = (props) =>
  props.room.challenge ? <ChallengeResult {...props} /> : <DailyResult {...props} />;

const roomPath = /^\/r\/([^/]+)(?:\/(watch|overlay|stage)|\/races\/(\d+)(?:\/ghost\/([^/]+)|\/(stage))?)?$/;

const seatPath = /^\/r\/[^/]+\/?$/;

function route(url: URL) {
  const path = url.pathname.replace(/(.)\/$/, '$1');
  if (path === '/') return asksForSolo(url) ? <Solo SoloWin={SoloWin} /> : <Home />;
  if (path === '/me') return <Me />;
  if (path === '/me/account') return <AccountPage />;
  if (path === '/learn') return <Guide />;
  if (path === '/strategy') return <Strategy />;
  if (path === '/privacy') return <PrivacyPage />;
  if (/^\/(g|seasons|daily\/groups)(\/|$)/.test(path)) return <GroupPages DailyTables={DailyTables} />;
  if (path === '/daily' || path.startsWith('/daily/')) return <Daily />;
  if (path === '/nights/new') return <NewNight />;
  if (/^\/n\/\w+$/.test(path)) return <NightPage key={path} code={path.slice(3)} />;
  if (path === '/c' || path.startsWith('/c/')) return <ChallengePages />;
  if (path === '/rules') return <RulesPage />;
  const [, typed, view, race, ghost, staged] = roomPath.exec(path) ?? [];
  if (!typed) return <NoticePage title="No such page" text="Check the address, or start from the home page." />;
  // Spaces and the like that were pasted with a code arrive escaped.
  const code = typed.replace(/%[0-9a-f]{2}/gi, '').toUpperCase();
  if (ghost) return <GhostPage key={path} code={code} race={Number(race)} player={ghost} />;
  if (staged) return <StageReplay key={path} code={code} race={Number(race)} />;
  if (race) return <RacePage key={path} code={code} race={Number(race)} />;
  if (view === 'stage') return <StagePage key={path} code={code} />;
  if (view === 'overlay') return <Overlay key={path} code={code} />;
  return <RoomPage key={path} code={code} role={view ? 'spectator' : 'player'} SealedResult={SealedResult} />;
}

function ReloadPage({ title, text }: { title: string; text: string }) {
  return (
    <NoticePage title={title} text={text}>
      <button type="button" class="button primary" onClick={() => location.reload()}>
        Reload
      </button>
    </NoticePage>
  );
}

export function App() {
  // This is only for the name in the header: a page that needs the guest asks again and reports a failure.
  useEffect(() => void findGuestOnce().catch(() => {}), []);
  useEffect(followGuest, []);
  useEffect(keepStocked, []);
  const [fault, recover] = useErrorBoundary((error) => reportError(error));
  useEffect(() => {
    recover();
    cookieNeeded.value = false;
  }, [address.value]);
  if (fault) {
    return <ReloadPage title="This page has broken" text="Your seat and your moves are kept. Reload to go on." />;
  }
  if (cookieNeeded.value) {
    return (
      <ReloadPage
        title="Playing needs a cookie"
        text="This browser isn’t keeping the one that tells the server who you are. Allow cookies for this site and reload, or open the link in another browser. You can watch races without."
      />
    );
  }
  // A link that signs in must open, whoever the browser was, and so must the page of what is kept.
  const { hash, pathname } = address.value;
  const blocked = signedOut.value && !/^#(transfer|recovery)/.test(hash) && pathname !== '/privacy';
  const page = blocked ? <SignedOut /> : route(address.value);
  const solo = page.type === Solo;
  const takesSeat = solo || seatPath.test(pathname);
  return (
    <>
      <GuestBoundary takesSeat={takesSeat} solo={solo}>
        {page}
      </GuestBoundary>
      <Toasts />
    </>
  );
}
