import { Unavailable } from '../../ui/Unavailable';
import type { Loaded } from '../../ui/useLoad';

export function DailyPending({ error, reload }: Omit<Loaded<unknown>, 'value'>) {
  return <Unavailable error={error} reload={reload} href="/daily" label="Today’s deal" />;
}
