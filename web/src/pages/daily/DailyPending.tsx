import { Refusal } from '../../net/http';
import { Pending } from '../../ui/Shell';
import type { Loaded } from '../../ui/useLoad';

/** Stands in for a daily page that is loading or has failed. It offers to try again only when that could help. */
export function DailyPending({ error, reload }: Omit<Loaded<unknown>, 'value'>) {
  if (!(error instanceof Refusal && [400, 403, 404].includes(error.status))) {
    return <Pending error={error} reload={reload} />;
  }
  return (
    <section class="panel stack">
      <h1>{error.code === 'sealed' ? 'Not yet' : 'Nothing here'}</h1>
      <p role="alert">{error.message}</p>
      <div class="row">
        <a class="button primary" href="/daily">
          Today’s deal
        </a>
      </div>
    </section>
  );
}
