import type { FunctionComponent } from 'preact';
import { useEffect } from 'preact/hooks';
import { callOnce } from '../net/http';
import { reloadIfStale } from '../net/upgrade';
import { waitingUploads } from '../net/uploads';
import type { Server } from '../protocol';
import { count } from './format';
import { NoticePage, Pending, Shell } from './Shell';
import { useLoad } from './useLoad';

type Load<Props> = () => Promise<FunctionComponent<Props>>;

// Browsers remember a failed import, and an upgrade renames the files, so only a reload helps.
const reload = () => location.reload();

function whenLoaded<Props extends object>(load: Load<Props>, Meanwhile: FunctionComponent<{ failed: boolean }>) {
  let Loaded: FunctionComponent<Props> | undefined;
  return (props: Props) => {
    const { value, error } = useLoad(load);
    Loaded ??= value;
    return Loaded ? <Loaded {...props} /> : <Meanwhile failed={!!error} />;
  };
}

function MissingPart({ failed }: { failed: boolean }) {
  const why = navigator.onLine ? 'This part of the page did not load.' : 'This needs a signal.';
  return <Pending error={failed && why} reload={reload} />;
}

function NoSignal() {
  useEffect(() => {
    // If the server answers after all, the file may have gone in an upgrade.
    callOnce<Server>('GET', '/api/server').then(
      ({ build }) => reloadIfStale(build),
      () => {},
    );
    addEventListener('online', reload);
    return () => removeEventListener('online', reload);
  }, []);
  const games = waitingUploads.value;
  const waiting = games > 0 ? ` ${count(games, 'finished game')} will join your statistics once it can.` : '';
  return (
    <NoticePage
      title="This page needs a signal"
      text={`The server can’t be reached just now.${waiting} You can still play alone.`}
    >
      <a class="button primary" href="/?play">
        Play alone
      </a>
      <button type="button" class="button" onClick={reload}>
        Try again
      </button>
    </NoticePage>
  );
}

function MissingPage({ failed }: { failed: boolean }) {
  if (failed) return <NoSignal />;
  return (
    <Shell width="narrow">
      <Pending />
    </Shell>
  );
}

/** A component whose code is fetched when it is first shown. */
export const lazy = <Props extends object>(load: Load<Props>): FunctionComponent<Props> =>
  whenLoaded(load, MissingPart);

/** As `lazy`, for a part that the page is whole without. */
export const lazyExtra = <Props extends object>(load: Load<Props>): FunctionComponent<Props> =>
  whenLoaded(load, () => null);

/** As `lazy`, for a whole page. */
export const lazyPage = <Props extends object>(load: Load<Props>): FunctionComponent<Props> =>
  whenLoaded(load, MissingPage);
