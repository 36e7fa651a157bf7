import { useMemo } from 'preact/hooks';
import type { Room } from '../../protocol';
import { QrCode } from '../../ui/QrCode';

/** Whether the stage invites people in: it was opened by the code that gives a seat, and there is one to be had. */
export function isInviting({ code, watchCode, settings, players, night }: Room): boolean {
  const seated = players.filter(({ gone }) => !gone).length;
  return code !== watchCode && !settings.locked && !night?.endedAt && seated < settings.seats;
}

/** The way in, by camera or by typing. Its parent decides how large it is. */
export function Join({ code, origin, membersOnly }: { code: string; origin: string; membersOnly?: boolean }) {
  return (
    <section class="stage-join" aria-label="Join">
      {useMemo(
        () => (
          <QrCode text={`${origin}/r/${code}`} />
        ),
        [origin, code],
      )}
      <p>
        {membersOnly ? 'Members join' : 'Join'} at <b translate={false}>{origin.replace(/^https?:\/\//, '')}</b>
      </p>
      <strong translate={false}>{code}</strong>
    </section>
  );
}
