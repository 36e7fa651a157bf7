import { isForFieldOrDialog } from '../../board/keyboard';
import { keyOf } from '../../board/keys';
import { home } from '../../rules/position';
import { clockTime } from '../../ui/format';
import type { IconName } from '../../ui/Icon';
import { navigate } from '../../ui/navigate';
import type { Advisor } from '../advisor';
import type { LocalLink } from '../local/link';
import type { Seat } from '../seat';
import { soloAddress } from '../soloAddress';
import { announce, refuse } from './announcer';

export type Panel = 'menu' | 'options' | 'rules' | 'keys' | 'waste' | 'seen' | 'finish' | 'restart' | 'deal';

/** What the toolbar, the menu and the keys can do. */
interface Action {
  readonly icon: IconName;
  readonly label: string;
  /** A word of the label, for a narrow toolbar. */
  readonly short?: string;
  readonly key?: string;
  /**
   * A "bar" action is always in the toolbar. A "menu" action is only in the menu. A "wide" action is in the menu, and
   * also in the toolbar when there is room.
   */
  readonly place: 'bar' | 'wide' | 'menu';
  /** Why it can't be done now. */
  readonly refusal?: string | undefined;
  readonly run: () => void;
}

export interface Controls {
  readonly seat: Seat;
  readonly advisor: Advisor;
  readonly open: (panel: Panel | undefined) => void;
  /** Deals another game; only solo play has it. */
  readonly newGame?: (() => void) | undefined;
  /** The seat's link, if the game runs in this browser. */
  readonly local?: LocalLink | undefined;
}

export function perform({ refusal, run }: Action): void {
  if (refusal) refuse(refusal);
  else run();
}

/** Starts another solo game, asking first if the player has put anything into this one. */
export function dealAnother({ seat, open, newGame, local }: Controls): void {
  const begun = local ? local.game.begun : seat.begun;
  if (begun && seat.playing.peek()) open('deal');
  else newGame?.();
}

/** Undefined where hints are unlimited. With none left the button still works, for a position that has had its hint. */
function hintsLeftFor({ link }: Seat): number | undefined {
  const room = link.room.value;
  const each = room?.settings.hintsEach;
  return each && each - (room.players.find(({ id }) => id === link.you.value)?.hints ?? 0);
}

export function actionsOf(controls: Controls): Action[] {
  const { seat, advisor, open, newGame, local } = controls;
  const room = seat.link.room.value;
  const game = seat.game.value;
  const over = seat.stoppedBy;
  const solo = room?.settings.seats === 1;
  const hintsLeft = hintsLeftFor(seat);
  const all: (Action | false | undefined)[] = [
    { icon: 'undo', label: 'Undo', key: 'u', place: 'bar', refusal: seat.undoRefusal, run: () => seat.undo() },
    {
      icon: 'redo',
      label: 'Redo',
      key: 'r',
      place: 'bar',
      refusal: over ?? (game?.undone.length ? undefined : 'There is nothing to redo.'),
      run: () => seat.redo(),
    },
    room?.settings.hints && {
      icon: 'hint',
      label: hintsLeft === undefined ? 'Hint' : `Hint (${hintsLeft} left)`,
      short: hintsLeft === undefined ? undefined : `Hint (${hintsLeft})`,
      key: 'h',
      place: 'bar',
      refusal: over,
      run: () => advisor.hint(),
    },
    local && {
      icon: 'pause',
      label: 'Pause',
      key: 'p',
      place: 'bar',
      refusal: over,
      run: () => local.change({ paused: true }),
    },
    newGame && {
      icon: 'deal',
      label: 'New game',
      short: 'New',
      key: 'n',
      place: 'bar',
      run: () => dealAnother(controls),
    },
    !seat.noPeek && {
      icon: 'restart',
      label: 'Restart',
      place: 'wide',
      refusal: over ?? (game?.steps.length ? undefined : 'This is the game as it began.'),
      run: () => open('restart'),
    },
    {
      icon: 'flag',
      label: `Finish with ${seat.finalHome} home`,
      short: 'Finish',
      key: 'q',
      place: newGame ? 'wide' : 'bar',
      refusal: over,
      run: () => open('finish'),
    },
    solo &&
      room.settings.hints && {
        icon: 'outlook',
        label: 'Can I still win?',
        place: 'menu',
        refusal: over,
        run: () => advisor.outlook(),
      },
    { icon: 'waste', label: 'Look through the waste', place: 'menu', run: () => open('waste') },
    seat.headStart.value && { icon: 'eye', label: 'Cards seen', place: 'wide', run: () => open('seen') },
    local &&
      room && {
        icon: 'bolt',
        label: local.game.opening ? 'Play a whole deal' : 'Play an endgame',
        place: 'menu',
        run: () => navigate(soloAddress({ rules: room.rules }, !local.game.opening)),
      },
    { icon: 'keys', label: 'Keys', key: '?', place: 'menu', run: () => open('keys') },
    { icon: 'rules', label: 'Rules', place: 'bar', run: () => open('rules') },
    { icon: 'options', label: 'Options', key: 'o', place: 'bar', run: () => open('options') },
    { icon: 'menu', label: 'More', key: 'm', place: 'bar', run: () => open('menu') },
  ];
  return all.filter((action) => !!action);
}

function sayStatus({ link, game }: Seat): void {
  const [room, position] = [link.room.peek(), game.peek()?.position];
  if (!room || !position) return;
  const now = link.now();
  const time = room.endsAt ? `${clockTime(room.endsAt - now)} left` : `${clockTime(now - (room.dealAt ?? now))} played`;
  const rivals = room.players
    .filter(({ id }) => id !== link.you.peek())
    .sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
  const scores = rivals.slice(0, 5).map((rival) => ` ${rival.label} has ${rival.best}.`);
  const stock = `Stock ${position.stock.length}, pass ${position.pass} of ${room.rules.passes}`;
  announce(`${home(position)} of ${room.goal} home. ${stock}. ${time}.${scores.join('')}`);
}

/** Handles the keys that are not the board's own. */
export function shortcut(controls: Controls, event: KeyboardEvent): void {
  if (isForFieldOrDialog(event) || event.altKey) return;
  let key: string | undefined = keyOf(event);
  if (event.ctrlKey || event.metaKey) key = { z: event.shiftKey ? 'r' : 'u', y: 'r' }[key];
  const action = key && actionsOf(controls).find((each) => each.key === key);
  if (action) perform(action);
  else if (key === 's') sayStatus(controls.seat);
  else return;
  event.preventDefault();
}
