import type { FunctionComponent } from 'preact';
import { Pending } from './Shell';
import { useLoad } from './useLoad';

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<FunctionComponent<Props>>): FunctionComponent<Props> {
  return (props) => {
    const { value: Loaded, error } = useLoad(load);
    if (Loaded) return <Loaded {...props} />;
    // Browsers remember a failed import, and an upgrade renames the files, so only a reload helps.
    return <Pending error={error && 'This part of the page did not load.'} reload={() => location.reload()} />;
  };
}
