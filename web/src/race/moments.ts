import type { Player, Room, Watched } from '../protocol';
import { isScoreless } from './lanes';

/** Something that has happened in a race. None says what will. */
export interface Moment {
  /** Counts up through a race. */
  id: number;
  kind: 'lead' | 'redeal' | 'burst' | 'clear';
  /** One racer, or several who cleared at about the same time. */
  players: string[];
  /** From the deal. */
  atMs: number;
  /** A leader's cards home, the pass that a redeal began, the cards of a burst, or the place of a clear. */
  amount: number;
  /** Whom the lead was taken from. */
  from?: string;
}

/** A race's moments, newest first, with what is remembered to find the next. */
export interface Story {
  moments: Moment[];
  race?: string;
  atMs: number;
  /** The leader who was last told of, and whoever has led since a time without being told of. */
  leader?: string;
  challenger?: { id: string; sinceMs: number };
  racers: ReadonlyMap<string, Memory>;
}

interface Memory {
  best: number;
  pass?: number;
  cleared: boolean;
  /** When each recent card went home, apart from those of a burst that has been told. */
  recent: number[];
}

export const emptyStory: Story = { moments: [], atMs: 0, racers: new Map() };

const keptMoments = 30;
/** A lead must last this long to be told, so that a close fight doesn't fill the feed. */
const leadMs = 3000;
/** The least time between two moments, unless the second is a clear or a lead. */
const quietMs = 5000;
const burst = { cards: 5, withinMs: 12_000, pauseMs: 2000 };
/** Only the redeals and bursts of so many leaders are told. */
const followedPlaces = 10;
const podium = 3;

type News = Omit<Moment, 'id' | 'atMs'>;

/**
 * The story once the race stands like this, some time after the deal. Call it at each change, and about once a second
 * besides, since a lead and a burst are told only once they have settled. Another race begins another story.
 */
export function advanceStory(before: Story, room: Room, boards: Record<string, Watched>, atMs: number): Story {
  if (room.phase !== 'racing' && room.phase !== 'finished') return emptyStory;
  const race = `${room.watchCode}/${room.race}`;
  const was = before.race === race && before.atMs <= atMs + leadMs ? before : emptyStory;
  const players = [...room.players].sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
  // Cards that went home while nobody was looking are no burst.
  const missed = atMs - was.atMs > quietMs;
  const racers = new Map<string, Memory>();
  let { moments } = was;
  let minor: News | undefined;

  for (const [i, player] of players.entries()) {
    const { id } = player;
    const known = was.racers.get(id);
    const memory = remember(known, player, boards[id], atMs, missed);
    racers.set(id, memory);
    if (memory.cleared && !known?.cleared) moments = withClear(moments, id, i + 1, player.elapsedMs ?? atMs);
    if (player.outcome) continue;
    const cards = memory.recent.length;
    const burstOver = cards >= burst.cards && atMs - (memory.recent.at(-1) ?? 0) >= burst.pauseMs;
    if (burstOver) memory.recent = [];
    if (i >= followedPlaces) continue;
    if (burstOver) minor ??= { kind: 'burst', players: [id], amount: cards };
    if (known?.pass && memory.pass && memory.pass > known.pass) {
      minor ??= { kind: 'redeal', players: [id], amount: memory.pass };
    }
  }

  let { leader, challenger } = was;
  const first = players.length > 1 && !isScoreless(players) ? players[0] : undefined;
  // Whoever already leads at the first look took the lead at some time unknown, so that is no news.
  if (was === emptyStory) leader = first?.id;
  if (!first || first.id === leader || first.outcome === 'cleared') challenger = undefined;
  else if (challenger?.id !== first.id) challenger = { id: first.id, sinceMs: atMs };
  else if (atMs - challenger.sinceMs >= leadMs) {
    moments = withNews(moments, { kind: 'lead', players: [first.id], amount: first.best, from: leader }, atMs);
    [leader, challenger] = [first.id, undefined];
  }

  // Lesser news that comes too soon is dropped and not queued, so the feed never runs behind the race.
  const quiet = players.length <= podium || atMs - (moments[0]?.atMs ?? -quietMs) >= quietMs;
  if (minor && quiet) moments = withNews(moments, minor, atMs);
  return { moments, race, atMs, leader, challenger, racers };
}

function remember(
  known: Memory | undefined,
  { best, outcome }: Player,
  watched: Watched | undefined,
  atMs: number,
  missed: boolean,
): Memory {
  const gained = known && !missed ? Math.max(0, best - known.best) : 0;
  let recent = known && !missed ? known.recent : [];
  // A burst keeps all its cards for as long as it goes on.
  if (recent.length < burst.cards) recent = recent.filter((ms) => atMs - ms <= burst.withinMs);
  // The highest pass is kept, so that undoing a redeal and making it again is told once.
  const pass = watched ? Math.max(watched.board.pass, known?.pass ?? 0) : known?.pass;
  return { best, pass, cleared: outcome === 'cleared', recent: [...recent, ...Array<number>(gained).fill(atMs)] };
}

function withNews(moments: Moment[], news: News, atMs: number): Moment[] {
  return [{ ...news, id: (moments[0]?.id ?? 0) + 1, atMs }, ...moments.slice(0, keptMoments - 1)];
}

/** Beyond the podium, clears that come close together share a moment. */
function withClear(moments: Moment[], player: string, place: number, atMs: number): Moment[] {
  const [last, ...earlier] = moments;
  if (last?.kind === 'clear' && last.amount > podium && atMs - last.atMs < quietMs) {
    return [{ ...last, players: [...last.players, player] }, ...earlier];
  }
  return withNews(moments, { kind: 'clear', players: [player], amount: place }, atMs);
}
