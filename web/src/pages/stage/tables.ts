import type { Night, Room } from '../../protocol';
import { colourOf, nameOf } from '../../race/Racer';
import { clockTime, count } from '../../ui/format';
import type { RowProps } from './Row';

export interface Table {
  title: string;
  rows: (RowProps & { id: string })[];
}

export function raceTable(room: Room): Table {
  const rows = (room.standings ?? []).map((standing) => ({
    id: standing.player,
    place: standing.place,
    label: nameOf(standing),
    colour: colourOf(room, standing.player),
    share: standing.home / room.goal,
    score: standing.home,
    note: standing.outcome === 'cleared' ? clockTime(standing.elapsedMs) : undefined,
  }));
  return { title: `${room.night ? 'Round' : 'Race'} ${room.race}: cards home`, rows };
}

export function seriesTable(room: Room): Table {
  const scored = [...room.players, ...room.watchers.filter(({ points }) => points > 0)];
  scored.sort((a, b) => b.points - a.points || b.wins - a.wins);
  const rows = scored.map((player) => ({
    id: player.id,
    place: 1 + scored.findIndex(({ points, wins }) => points === player.points && wins === player.wins),
    label: nameOf(player),
    colour: colourOf(room, player.id),
    share: player.points / (scored[0]?.points || 1),
    score: player.points,
    note: player.wins ? count(player.wins, 'win') : undefined,
  }));
  return { title: `Points after ${count(room.race, 'race')}`, rows };
}

/** The night's table, with what the latest round added to each total. */
export function nightTable({ table, played, endedAt }: Night, room: Room): Table {
  const people = [...room.players, ...room.watchers];
  const rows = table.map((row) => {
    const latest = row.scores.find(({ round }) => round === played);
    return {
      id: row.player,
      place: row.place,
      label: nameOf(people.find(({ id }) => id === row.player) ?? row),
      colour: colourOf(room, row.player),
      share: row.points / (table[0]?.points || 1),
      score: row.points,
      note: latest && played > 1 && !endedAt ? `+${Math.round(latest.points)}` : undefined,
    };
  });
  return { title: endedAt ? 'Final table' : `Points after round ${played}`, rows };
}

const rowsPerPage = 24;

/** The pages that the stage turns through. A table's are of even length, so that none has a last few names alone. */
export function pagesOf(tables: Table[]): Table[] {
  return tables.flatMap(({ title, rows }) => {
    const pages = Math.ceil(rows.length / rowsPerPage);
    const length = Math.ceil(rows.length / pages);
    return Array.from({ length: pages }, (_, i) => ({ title, rows: rows.slice(i * length, (i + 1) * length) }));
  });
}
