import { useEffect, useRef, useState } from 'preact/hooks';
import { ensureGuest } from '../../net/guest';
import { Refusal } from '../../net/http';
import { navigate } from '../../ui/navigate';
import { useAction } from '../../ui/useAction';
import { beginAttempt } from './api';

/** The server itself waits a few seconds for a deal each time, so these come to a minute or two. */
const TRIES = 25;
const RETRY_MS = 1000;

export interface Begin {
  busy: boolean;
  /** The deal is still being proven. */
  preparing: boolean;
  /** `name` is for a newcomer. */
  start: (deal: number, name?: string) => void;
}

/** Begins attempts, and waits for a deal that isn't ready. It stops asking if the player leaves, as an attempt counts once begun. */
export function useBegin(id: string, onRefusal: () => void): Begin {
  const [busy, run] = useAction();
  const [preparing, setPreparing] = useState(false);
  const here = useRef(true);
  useEffect(
    () => () => {
      here.current = false;
    },
    [],
  );
  const enter = async (deal: number) => {
    for (let tries = 1; here.current && !(document.hidden && tries > 1); tries++) {
      try {
        return navigate(`/r/${(await beginAttempt(id, deal)).code}`);
      } catch (error) {
        if (!(error instanceof Refusal && error.status === 503) || tries === TRIES) {
          onRefusal();
          throw error;
        }
      }
      setPreparing(true);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  };
  const start = (deal: number, name?: string) =>
    run(async () => {
      await ensureGuest(name);
      await enter(deal).finally(() => setPreparing(false));
    });
  return { busy, preparing, start };
}
