import { serverInfo } from '../../net/http';
import { Pending } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';

/** The named games, each a link to its own daily. */
export function Variants({ current, to }: { current: string; to: (variant: string) => string }) {
  const loaded = useLoad(serverInfo);
  if (loaded.error) return <Pending {...loaded} />;
  return (
    <nav class="daily-variants" aria-label="Games">
      {loaded.value?.variants.map(({ id, name }) => (
        <a key={id} href={to(id)} aria-current={id === current ? 'page' : undefined}>
          {name}
        </a>
      ))}
    </nav>
  );
}
