import type { Player, Reason, Room } from '../protocol';

/** Each reason as a label beside a name, and as a sentence for the player or the room that it stopped. */
const wording: Record<Reason, { label: string; sentence: string }> = {
  'time-limit': { label: 'Out of time', sentence: 'Time ran out.' },
  'last-call': { label: 'Out of time', sentence: 'Time ran out after the first finish.' },
  'host-ended': { label: 'Ended by host', sentence: 'The host ended the race.' },
  'all-offline': { label: 'Was offline', sentence: 'The race ended because everyone still playing was offline.' },
  'all-done': { label: 'Stopped', sentence: 'Bots stop once no person is still playing.' },
  idle: { label: 'Idle too long', sentence: 'Your race ended after three minutes without a move.' },
  left: { label: 'Left', sentence: 'Your race ended when you left the room.' },
  removed: { label: 'Removed', sentence: 'The host removed you.' },
};

/** How a player's race ended, in a word or three. An old result doesn't say why someone was stopped. */
export function describeOutcome(
  { outcome, reason, bot }: Pick<Player, 'outcome' | 'reason' | 'bot'>,
  room: Room,
): string {
  if (outcome === 'cleared') return room.settings.format === 'first-to' ? 'Got there' : 'Cleared';
  if (bot && reason === 'all-offline') return wording['all-done'].label;
  return labelOf(reason) ?? (outcome === 'resigned' ? 'Resigned' : 'Did not finish');
}

// A newer server may give a reason that this page doesn't know.
export function labelOf(reason?: Reason): string | undefined {
  return reason && wording[reason]?.label;
}

export function explain(reason?: Reason): string | undefined {
  return reason && wording[reason]?.sentence;
}

/** Why a finished race ended, if that cut anyone's game short. */
export function explainEnd({ endReason, players }: Room): string | undefined {
  return players.some(({ reason }) => reason === endReason) ? explain(endReason) : undefined;
}
