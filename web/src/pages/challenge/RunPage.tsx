import { ReplayView } from '../../race/replay/ReplayView';
import { sideBySide } from '../../race/replay/sideBySide';
import { useTitle } from '../../ui/navigate';
import { Unavailable } from '../../ui/Unavailable';
import { useLoad } from '../../ui/useLoad';
import { getChallenge, getRun } from './api';
import '../../race/results/results.css';

/** Someone's attempt at a deal, beside the reader's own if they played it. */
export function RunPage({ id, deal, player }: { id: string; deal: number; player: string }) {
  const loaded = useLoad(async () => {
    const [{ name, you, table }, run] = await Promise.all([getChallenge(id, 0, 100), getRun(id, deal, player)]);
    const played = you && you.player !== player && you.results.some((each) => each.deal === deal && each.home > 0);
    // The reader's own may have expired, which is no reason to miss the other.
    const own = played && (await getRun(id, deal, you.player).catch(() => undefined));
    return { name, replay: own ? sideBySide([...table, you], run, own) : run };
  }, `${id}/${deal}/${player}`);
  const title = loaded.value && `${loaded.value.replay.room.standings?.[0]?.label ?? 'Nobody'}’s run`;
  useTitle(title);
  if (!loaded.value) return <Unavailable {...loaded} href={`/c/${id}`} label="Back to the challenge" />;
  return (
    <>
      <div class="row spread race-title">
        <div>
          <h1>{title}</h1>
          <p class="muted small">
            <bdi>{loaded.value.name}</bdi> · deal {deal}
          </p>
        </div>
        <a class="button small" href={`/c/${id}`}>
          Final table
        </a>
      </div>
      <ReplayView replay={loaded.value.replay} />
    </>
  );
}
