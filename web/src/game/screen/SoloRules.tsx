import { useMemo } from 'preact/hooks';
import type { Room, Rules } from '../../protocol';
import { sameLayout, sameRules } from '../../rules/compare';
import { judge } from '../../rules/judge';
import { asMoves } from '../../rules/move';
import { isCustom } from '../../rules/variant';
import { chooseRules, preferences } from '../../ui/preferences';
import { toast } from '../../ui/toast';
import { startOf } from '../local/game';
import { LocalLink } from '../local/link';
import type { Seat } from '../seat';
import { RulesFields } from './RulesFields';

/** Why other rules can't apply to the game on the table: a sentence, or '' if it goes without saying. */
function obstacleTo(rules: Rules, seat: Seat): string | undefined {
  const room = seat.link.room.peek();
  if (!room?.seed || !seat.playing.peek() || !sameLayout(rules, room.rules)) return '';
  if (seat.link.status.peek() !== 'online') return 'You are offline.';
  const moves = asMoves(seat.journal.peek()?.turns.flatMap((turn) => turn.moves) ?? []);
  const opening = (seat.link instanceof LocalLink && seat.link.game.opening) || [];
  const verdict = judge(rules, startOf({ rules, seed: room.seed }).game, [...opening, ...moves]);
  return 'refusal' in verdict ? verdict.refusal : undefined;
}

/** Changes the rules of the game on the table, if they can apply to it. */
export async function applyRules(rules: Rules, seat: Seat): Promise<void> {
  const room = seat.link.room.peek();
  if (!room || sameRules(rules, room.rules) || obstacleTo(rules, seat) !== undefined) return;
  await seat.saved();
  const stop = seat.link.on((event) => {
    if (event.type === 'error') toast(event.message);
    if (event.type === 'error' || event.type === 'room') stop();
  });
  seat.link.send({ type: 'configure', rules });
}

interface Props {
  seat: Seat;
  room: Room;
  /** Whether the player has chosen other rules since opening the options, which then apply when those close. */
  changed: boolean;
  onDeal: () => void;
}

/** The rules of solo play. Whenever they aren't those of the table, it says so, and when they will be. */
export function SoloRules({ seat, room, changed, onDeal }: Props) {
  const { rules: chosen = room.rules, customRules } = preferences.value;
  const differs = !sameRules(chosen, room.rules);
  const state = [chosen, differs, seat.playing.value, seat.link.status.value];
  const obstacle = useMemo(() => (differs ? obstacleTo(chosen, seat) : ''), state);
  const table = isCustom(room.rules) ? 'This game has custom rules.' : `This game is ${room.variantName}.`;
  const applies = changed && obstacle === undefined;
  const when = applies ? 'It takes these rules when you close the options.' : 'These rules start with the next deal.';
  return (
    <>
      <RulesFields rules={chosen} own={customRules} onChange={chooseRules} />
      <p class="muted small">
        Decks, columns and rows take effect with the next deal. The other rules apply to this game too, if the moves so
        far stay legal.
      </p>
      {differs && (
        <div class="notice row spread" role="status">
          <span>{`${obstacle || table} ${when}`}</span>
          {obstacle === undefined && !applies && (
            <button type="button" class="button small" onClick={() => applyRules(chosen, seat)}>
              Use in this game
            </button>
          )}
          <button type="button" class="button small" onClick={onDeal}>
            Deal now
          </button>
        </div>
      )}
    </>
  );
}
