import { guest } from '../net/guest';
import { address } from './navigate';

/** Leads a newcomer who has played elsewhere to sign in, and from there back to this page. */
export function SignInLink() {
  if (guest.value !== null) return null;
  const { pathname, search } = address.value;
  return (
    <p class="small">
      Played before? <a href={`/me/account?${new URLSearchParams({ back: pathname + search })}`}>Sign in</a>
    </p>
  );
}
