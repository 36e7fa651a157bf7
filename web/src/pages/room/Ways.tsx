import type { Choices, Room } from '../../protocol';
import { choicesFor, type Way, wayOf } from '../../race/ways';
import { Icon } from '../../ui/Icon';
import './ways.css';

const ways: Record<Way, { name: string; meaning: string }> = {
  quick: { name: 'Quick', meaning: 'Half the cards are home. Five minutes.' },
  classic: { name: 'Classic', meaning: 'The whole deal, in twenty minutes.' },
  family: { name: 'Family', meaning: 'An easy deal, head starts and no hurry.' },
  match: { name: 'Match', meaning: 'No hints, and a draw is final.' },
};

/** The room's way to play, for someone who can't choose it. */
export function describeWay(room: Room): { name: string; meaning: string } {
  const { way, changed } = wayOf(room);
  return changed ? { name: `${ways[way].name}, with changes`, meaning: '' } : ways[way];
}

export function Ways({ room, onChoose }: { room: Room; onChoose: (choices: Choices) => void }) {
  const { way: chosen, changed } = wayOf(room);
  return (
    <fieldset class="ways" aria-label="Way to play">
      {(Object.keys(ways) as Way[]).map((way) => (
        <button
          key={way}
          type="button"
          class="button"
          aria-pressed={way === chosen}
          onClick={() => onChoose(choicesFor(way, room.rules))}
        >
          <b>
            {ways[way].name} {way === chosen && <Icon name="check" />}
          </b>{' '}
          <small>{way === chosen && changed ? 'With changes. Choose it again to undo them.' : ways[way].meaning}</small>
        </button>
      ))}
    </fieldset>
  );
}
