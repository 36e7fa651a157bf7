import { computed, signal } from '@preact/signals';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { keyOf } from '../../board/keys';
import { readStored } from '../../net/storage';
import { keepGuide } from '../../net/worker';
import { home, numbered } from '../../rules/position';
import { useTitle } from '../../ui/navigate';
import { type Preferences, preferences, setPreferences } from '../../ui/preferences';
import { Advisor } from '../advisor';
import type { LocalGame } from '../local/game';
import { LocalLink } from '../local/link';
import { abandonGame, listGames } from '../local/store';
import { type Controls, type Panel, shortcut } from '../screen/actions';
import { Announcements } from '../screen/announcer';
import { Panels } from '../screen/Panels';
import { PlayBoard } from '../screen/PlayBoard';
import { welcomed } from '../welcomed';
import { Coach } from './Coach';
import { GuidedSeat, newGuidedGame, storedGuidedGame } from './guidedSeat';
import './guide.css';

/** The table's shortcuts that make sense here: the keys, the score, undo and redo. */
const SHORTCUTS = ['?', 's', 'u', 'r', 'z', 'y'];
/** The board puts its lights out at each move and each press, so the next card lights up a moment later. */
const LIGHT_AFTER_MS = 250;

interface Props {
  /** The address of the lobby that the player is waiting in, if any. */
  lobby?: string;
}

/** From here on solo deals start easy, unless the player has a choice of deals stored. */
function startEasy(): void {
  if (readStored<Partial<Preferences>>('preferences')?.deals || preferences.peek().deals !== 'usual') return;
  setPreferences({ deals: 'rising' });
  // A deal that was only looked at would be resumed in place of the first easy one.
  for (const game of listGames()) if (!game.begun && !game.endedAt && game.proven) abandonGame(game);
}

/** A won game is shown again only by the entry of the tab's history that it was won in. */
function gameToOpen(): LocalGame {
  const game = storedGuidedGame();
  return game && (!game.endedAt || history.state?.guided) ? game : newGuidedGame();
}

/** The guided first game, as a page of its own or in place of a lobby. */
export function Guide({ lobby }: Props) {
  useTitle(lobby ? undefined : 'Your first game');
  const [link, setLink] = useState(() => new LocalLink(gameToOpen()));
  useEffect(() => () => link.close(), [link]);
  useEffect(() => {
    history.replaceState({ guided: true }, '');
    startEasy();
    keepGuide();
    document.documentElement.classList.add('at-table');
    return () => document.documentElement.classList.remove('at-table');
  }, []);
  return <GuidedTable link={link} lobby={lobby} again={() => setLink(new LocalLink(newGuidedGame()))} />;
}

function GuidedTable({ link, lobby, again }: Props & { link: LocalLink; again: () => void }) {
  const { seat, controls, panel, won, relight, lights } = useMemo(() => {
    const seat = new GuidedSeat(link);
    const panel = signal<Panel | undefined>(undefined);
    const controls: Controls = { seat, advisor: new Advisor(seat), open: (next) => (panel.value = next) };
    const relight = signal(0);
    const current = computed(() => {
      void relight.value;
      const [game, { move }] = [seat.game.peek(), seat.step.peek()];
      return game && move && { game, text: '', move: numbered(game.position, move) };
    });
    return { seat, controls, panel, won: signal(!!link.game.endedAt), relight, lights: { current } };
  }, [link]);

  useLayoutEffect(() => {
    const lifetime = new AbortController();
    const { signal } = lifetime;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const light = () => {
      clearTimeout(timer);
      timer = setTimeout(() => relight.value++, LIGHT_AFTER_MS);
    };
    for (const type of ['pointerup', 'pointercancel', 'keyup', 'resize']) addEventListener(type, light, { signal });
    addEventListener('keydown', (event) => SHORTCUTS.includes(keyOf(event)) && shortcut(controls, event), { signal });
    const stop = seat.game.subscribe(light);
    return () => {
      lifetime.abort();
      stop();
      clearTimeout(timer);
    };
  }, [controls]);

  const [game, room] = [seat.game.value, link.room.value];
  const over = room?.phase === 'finished' && (won.value || !seat.celebrating.value);
  return (
    <div class="play guide">
      <header class="play-status">
        <div class="play-title">
          <h1>
            Your first game <small>{lobby ? 'Your seat is kept' : 'About three minutes'}</small>
          </h1>
        </div>
        <span class="play-figure play-home">
          <b translate={false}>{game && home(game.position)}</b>
          <small>/{room?.goal} home</small>
        </span>
        <a class="guide-leave" href={lobby ?? '/?play'}>
          {lobby ? 'Lobby' : 'Skip'}
        </a>
      </header>
      <Coach seat={seat} />
      <main class="play-table">
        <PlayBoard seat={seat} advisor={lights} won={won} browseWaste={() => controls.open('waste')} />
        {over && <Won lobby={lobby} again={again} />}
        <Announcements />
      </main>
      {panel.value && <Panels key={panel.value} panel={panel.value} controls={controls} />}
    </div>
  );
}

function Won({ lobby, again }: Props & { again: () => void }) {
  const first = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    first.current?.focus();
    welcomed.value = true;
  }, []);
  return (
    <div class="play-ending">
      <section class="panel stack" aria-labelledby="guide-won">
        <h2 id="guide-won">You won!</h2>
        <p class="muted small" id="guide-after">
          In a real game, cards go home by themselves. To keep one back, press Undo, and it stays.
          {!lobby && preferences.value.deals === 'rising' && ' Your deals start easy, and get harder as you win.'}
        </p>
        <a ref={first} class="button primary" href={lobby ?? '/?play'} aria-describedby="guide-after">
          {lobby ? 'Back to the lobby' : 'Play a whole game'}
        </a>
        <div class="row spread small">
          {!lobby && <a href="/strategy">How to win more</a>}
          <button type="button" class="button quiet small" onClick={again}>
            Take it again
          </button>
        </div>
      </section>
    </div>
  );
}
