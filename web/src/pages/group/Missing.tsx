import { NoticePage, Pending, Shell } from '../../ui/Shell';
import { isFinal } from '../../ui/Unavailable';
import type { Loaded } from '../../ui/useLoad';

/** Stands in for a page that is loading, has failed, or isn't for this reader. */
export function Missing({ error, reload }: Omit<Loaded<unknown>, 'value'>) {
  if (isFinal(error)) {
    return <NoticePage title={error.status === 403 ? 'Members only' : 'Nothing here'} text={error.message} />;
  }
  return (
    <Shell>
      <Pending error={error} reload={reload} />
    </Shell>
  );
}
