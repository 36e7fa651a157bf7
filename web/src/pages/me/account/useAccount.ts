import { useEffect } from 'preact/hooks';
import { getAccount, type KeptAccount } from '../../../net/account';
import { type Loaded, useLoad } from '../../../ui/useLoad';

/** What each part of the account page is handed. */
export interface AccountProps {
  account: KeptAccount;
  onChange: () => void;
}

/** Loads the account, and again on coming back to the page, as another device may have signed in meanwhile. */
export function useAccount(): Loaded<KeptAccount> {
  const loaded = useLoad(getAccount);
  useEffect(() => {
    addEventListener('focus', loaded.reload);
    return () => removeEventListener('focus', loaded.reload);
  }, []);
  return loaded;
}
