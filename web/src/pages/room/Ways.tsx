import type { Choices, Room } from '../../protocol';
import { choicesFor, type Way, wayOf } from '../../race/ways';
import { Icon } from '../../ui/Icon';
import { meaningOf, ways } from './settingNames';
import './ways.css';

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
          <small>
            {way === chosen && changed ? 'With changes. Choose it again to undo them.' : meaningOf(way, room.variant)}
          </small>
        </button>
      ))}
    </fieldset>
  );
}
