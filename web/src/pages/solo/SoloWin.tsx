import { askAbout } from '../../game/local/advice';
import type { LocalGame } from '../../game/local/game';
import { Solved } from '../../race/replay/WinningLine';
import { deal } from '../../rules/deal';
import { useLoad } from '../../ui/useLoad';

/** The solver's win from the deal of a local game. */
export function SoloWin({ game }: { game: LocalGame }) {
  const advice = useLoad(() => askAbout(game, 'solution'));
  return <Solved advice={advice} replay={{ room: game, layout: deal(game.rules, game.seed) }} opening={game.opening} />;
}
