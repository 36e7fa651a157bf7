import type { Account, Guest } from '../protocol';
import { guest, signIn } from './guest';
import { call } from './http';
import { sendUploads } from './uploads';

export interface KeptAccount extends Account {
  /** Whether the player could come back without a cookie. */
  kept: boolean;
}

export async function getAccount(): Promise<KeptAccount> {
  const account = await call<Account>('GET', '/api/me/account');
  return { ...account, kept: !!account.recoveryMadeAt || account.passkeys.length > 0 };
}

/** Signs in as a player who exists already. Games that wait go first to the guest who played them, and so into the offer to merge. */
export async function comeBack(path: string, body: object): Promise<Guest> {
  if (guest.peek()) await sendUploads();
  return signIn(path, body);
}
