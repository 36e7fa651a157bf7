import { Refusal } from '../net/http';
import { Pending } from './Shell';
import type { Loaded } from './useLoad';

/** Whether asking again would get the same answer. */
export const isFinal = (error: unknown): error is Refusal =>
  error instanceof Refusal && [400, 403, 404].includes(error.status);

interface Props extends Omit<Loaded<unknown>, 'value'> {
  /** Where to go instead, and what its button says. */
  href: string;
  label: string;
}

/** Stands in for a page that is loading or has failed. It offers to try again only when that could help. */
export function Unavailable({ error, reload, href, label }: Props) {
  if (!isFinal(error)) return <Pending error={error} reload={reload} />;
  return (
    <section class="panel stack">
      <h1>{error.code === 'sealed' ? 'Not yet' : 'Nothing here'}</h1>
      <p role="alert">{error.message}</p>
      <div class="row">
        <a class="button primary" href={href}>
          {label}
        </a>
      </div>
    </section>
  );
}
