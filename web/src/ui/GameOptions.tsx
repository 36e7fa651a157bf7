import { gameGroups } from '../rules/winRates';

/** The named games for a menu, in groups by how often they can be won. */
export const GameOptions = () => (
  <>
    {gameGroups().map(([heading, games]) => (
      <optgroup key={heading} label={heading}>
        {games.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </optgroup>
    ))}
  </>
);
