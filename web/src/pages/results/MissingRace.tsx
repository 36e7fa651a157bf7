import { serverInfo } from '../../net/http';
import { describeKeeping } from '../../race/results/kept';
import { NoticePage, Pending, Shell } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';

/** Stands in for a race that the server doesn't have, and says why that may be. */
export function MissingRace({ code }: { code: string }) {
  const info = useLoad(serverInfo);
  if (!info.value) {
    return (
      <Shell>
        <Pending {...info} />
      </Shell>
    );
  }
  const causes = [
    'Check the link, or ask for it again.',
    info.value.keepResultsSeconds && describeKeeping(info.value.keepResultsSeconds),
    isRoomCode(code) && 'A link with a short room code stops working when its room expires.',
  ];
  return <NoticePage title="No such race" text={causes.filter(Boolean).join(' ')} />;
}

/** Whether a code is a room's short one, as opposed to a watch code. */
const isRoomCode = (code: string) => code.length === 6;
