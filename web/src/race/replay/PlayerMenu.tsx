import type { Room } from '../../protocol';
import { nameOf } from '../Racer';

interface Props {
  label: string;
  room: Room;
  value: string;
  onChange: (player: string) => void;
}

export function PlayerMenu({ label, room, value, onChange }: Props) {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {room.standings?.map((standing) => (
        <option key={standing.player} value={standing.player}>
          {standing.place}. {nameOf(standing)}
        </option>
      ))}
    </select>
  );
}
