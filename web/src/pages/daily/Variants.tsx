import { serverInfo } from '../../net/http';
import { Pending } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';

/** The games that have a daily deal, each a link to its own. */
export function Variants({ current, to }: { current: string; to: (variant: string) => string }) {
  const loaded = useLoad(serverInfo);
  if (loaded.error) return <Pending {...loaded} />;
  return (
    <nav class="daily-variants" aria-label="Games">
      {loaded.value?.dailyVariants.map(({ id, name }) => (
        <a key={id} href={to(id)} aria-current={id === current ? 'page' : undefined}>
          {name}
        </a>
      ))}
    </nav>
  );
}
