import type { Account } from '../protocol';
import { call } from './http';

export interface KeptAccount extends Account {
  /** Whether the player could come back without a cookie. */
  kept: boolean;
}

export async function getAccount(): Promise<KeptAccount> {
  const account = await call<Account>('GET', '/api/me/account');
  return { ...account, kept: !!account.recoveryMadeAt || account.passkeys.length > 0 };
}
