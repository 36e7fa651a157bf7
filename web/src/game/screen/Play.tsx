import { type Signal, signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Table } from '../../board/table';
import { Advisor } from '../advisor';
import type { GameLink } from '../link';
import { LocalLink } from '../local/link';
import type { Seat } from '../seat';
import { seatOf } from '../seatOf';
import { type Controls, type Panel, shortcut } from './actions';
import { Announcements } from './announcer';
import { Notices } from './Notices';
import { Panels } from './Panels';
import { Pause } from './Pause';
import { PlayBoard } from './PlayBoard';
import { Status } from './Status';
import { Toolbar } from './Toolbar';
import './play.css';
import './touch.css';
import './panels.css';

interface Props {
  link: GameLink;
  /** The rivals: a column beside the table on a wide screen, and a low strip above it otherwise. */
  aside?: ComponentChildren;
  /** Shown over the table once the game has ended and the cards have landed. */
  ending?: ComponentChildren;
  onNewGame?: () => void;
}

function Ending({ seat, won, children }: { seat: Seat; won: Signal<boolean>; children: ComponentChildren }) {
  const ended = won.value || (!seat.celebrating.value && seat.me.value?.outcome !== undefined);
  if (!ended || seat.playing.value || !(children || won.value)) return null;
  return <div class="play-ending">{children || <h2 class="panel">You did it!</h2>}</div>;
}

/** The whole playing screen for a seat. */
export function Play({ link, aside, ending, onNewGame }: Props) {
  const latest = useRef(onNewGame);
  latest.current = onNewGame;
  const { controls, panel, won, table } = useMemo(() => {
    const seat = seatOf(link);
    const panel = signal<Panel | undefined>(undefined);
    const open = (next: Panel | undefined) => {
      panel.value = next;
    };
    const newGame = onNewGame && (() => latest.current?.());
    const local = link instanceof LocalLink ? link : undefined;
    const controls: Controls = { seat, advisor: new Advisor(seat, local), open, newGame, local };
    return { controls, panel, won: signal(false), table: signal<Table>() };
  }, [link]);
  const { seat, advisor, open, local } = controls;
  const paused = local?.paused.value;

  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => shortcut(controls, event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, [controls]);
  useEffect(() => {
    // Stops a pull from reloading the page, and the page from scrolling under a drag.
    document.documentElement.classList.add('at-table');
    return () => document.documentElement.classList.remove('at-table');
  }, []);

  return (
    <div class={aside ? 'play with-aside' : 'play'}>
      <Status seat={seat} />
      <Toolbar controls={controls} />
      <main class={paused ? 'play-table paused' : 'play-table'}>
        <PlayBoard seat={seat} advisor={advisor} won={won} shown={table} browseWaste={() => open('waste')} />
        <Notices controls={controls} table={table} />
        <Ending seat={seat} won={won}>
          {ending}
        </Ending>
        <Announcements />
      </main>
      {aside && <aside class="play-aside">{aside}</aside>}
      {panel.value && <Panels key={panel.value} panel={panel.value} controls={controls} />}
      {local && paused && <Pause link={local} />}
    </div>
  );
}
