import { Refusal } from '../../net/http';
import { Pending } from '../../ui/Shell';
import type { Loaded } from '../../ui/useLoad';

/** Stands in for a page that is loading or has failed. It offers to try again only when that could help. */
export function ChallengePending({ error, reload, back = '/c' }: Omit<Loaded<unknown>, 'value'> & { back?: string }) {
  if (!(error instanceof Refusal && [403, 404].includes(error.status)))
    return <Pending error={error} reload={reload} />;
  return (
    <section class="panel stack">
      <h1>{error.code === 'sealed' ? 'Not yet' : 'Nothing here'}</h1>
      <p role="alert">{error.message}</p>
      <div class="row">
        <a class="button primary" href={back}>
          {back === '/c' ? 'Your challenges' : 'Back to the challenge'}
        </a>
      </div>
    </section>
  );
}
