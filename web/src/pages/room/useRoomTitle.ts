import { bell } from '../../game/screen/sounds';
import type { Phase } from '../../protocol';
import { titleOf } from '../../race/describe';
import { useAttention } from '../../ui/attention';
import { useTitle } from '../../ui/navigate';
import type { RoomContext } from './context';

const NEWS: Record<Phase, string> = {
  lobby: 'Back in the lobby.',
  countdown: 'Starting!',
  racing: 'The race is on!',
  finished: 'The race is over.',
};

/** Names the tab for a room, and calls a racer whose race begins while they are in another tab. */
export function useRoomTitle({ room, racer }: RoomContext): void {
  const begun = racer && !racer.outcome && (room.phase === 'countdown' || room.phase === 'racing');
  const calling = useAttention(begun ? `${room.race} ${room.phase}` : undefined, bell);
  const news = (calling || room.phase === 'countdown') && NEWS[room.phase];
  useTitle([calling && '🔔', news, titleOf(room)].filter(Boolean).join(' '));
}
