import { effect, useComputed, useSignal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { carriedOn } from '../../game/local/store';
import { Play } from '../../game/screen/Play';
import { soloAddress } from '../../game/soloAddress';
import { RoomConnection } from '../../net/connection';
import { address, navigate } from '../../ui/navigate';
import { preferences } from '../../ui/preferences';
import { messageOf, toast } from '../../ui/toast';
import { SoloResult, type WinView } from './SoloResult';
import { abandon, dealGame, gameFor, openGame, reloadBefore, type SoloLink } from './soloGames';

/** The solo page's entry in the tab's history names its game, so that Back and a reload find it even once it is over. */
interface HistoryState {
  game?: string;
}

/** The page for `/?12345` and `/?play`. */
export function Solo({ SoloWin }: { SoloWin: WinView }) {
  const current = useSignal<SoloLink | undefined>(undefined);
  const failure = useSignal('');
  const attempt = useSignal(0);
  const dealing = useRef(false);
  const own = useComputed(() => {
    const room = current.value?.room.value;
    return room && soloAddress(room);
  });
  const asked = address.value.pathname + address.value.search;

  useEffect(() => {
    if (asked === own.peek()) return;
    let wanted = true;
    current.peek()?.close();
    current.value = undefined;
    failure.value = '';
    gameFor(address.peek(), (history.state as HistoryState | null)?.game)
      .then((game) => {
        if (wanted) current.value = game instanceof RoomConnection ? game : openGame(game);
        else if (game instanceof RoomConnection) game.close();
      })
      .catch((error: unknown) => {
        if (wanted) failure.value = messageOf(error);
      });
    return () => {
      wanted = false;
    };
  }, [asked, attempt.value]);
  useEffect(() => {
    const stop = effect(() => {
      const [link, path] = [current.value, own.value];
      const room = link?.room.peek();
      if (!room || !path) return;
      document.title = `#${room.seed} · ${room.variantName} · Fortyrace`;
      navigate(path, { replace: true });
      history.replaceState({ game: room.code } satisfies HistoryState, '');
    });
    return () => {
      stop();
      current.peek()?.close();
      current.value = undefined;
    };
  }, []);

  const link = current.value;
  const deal = async (same: boolean) => {
    const room = link?.room.peek();
    if (!link || !room || dealing.current) return;
    dealing.current = true;
    const { seed, rules } = room;
    const opening = link instanceof RoomConnection ? undefined : link.game.opening;
    const next = await (same && seed
      ? dealGame(rules, !!opening, { ...room, seed, opening })
      : dealGame(preferences.peek().rules ?? rules, !!opening)
    ).catch((error: unknown) => toast(messageOf(error)));
    dealing.current = false;
    if (!next || current.peek() !== link) return;
    abandon(link);
    current.value = openGame(next);
    void reloadBefore(current.value);
  };

  const carryOn = () => {
    if (!link || link instanceof RoomConnection) return;
    link.close();
    current.value = openGame(carriedOn(link.game));
  };

  const refused = link instanceof RoomConnection && link.status.value === 'refused';
  const problem = failure.value || (refused && messageOf(link.refusal.value));
  if (problem) {
    return (
      <main class="solo-waiting felt">
        <div class="panel stack">
          <h1>This game can’t be dealt</h1>
          <p role="alert">{problem}</p>
          <div class="row">
            <a class="button primary" href="/?play">
              Play another deal
            </a>
            <button type="button" class="button" onClick={() => (link ? link.reconnect() : attempt.value++)}>
              Try again
            </button>
            <a href="/">Home page</a>
          </div>
        </div>
      </main>
    );
  }
  if (!link) {
    return (
      <main class="solo-waiting felt">
        <p role="status">Shuffling…</p>
      </main>
    );
  }
  const ending = <SoloResult link={link} onDeal={deal} onCarryOn={carryOn} SoloWin={SoloWin} />;
  return <Play key={link.code} link={link} ending={ending} onNewGame={() => deal(false)} />;
}
