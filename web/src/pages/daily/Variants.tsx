import { useEffect, useRef } from 'preact/hooks';
import { serverInfo } from '../../net/http';
import { Pending } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';

/** The named games in a row, each a link to its own daily. */
export function Variants({ current, to }: { current: string; to: (variant: string) => string }) {
  const loaded = useLoad(serverInfo);
  const variants = loaded.value?.variants ?? [];
  const row = useRef<HTMLElement>(null);
  useEffect(() => {
    const link = row.current?.querySelector<HTMLElement>('[aria-current]');
    if (link) row.current?.scrollTo(link.offsetLeft - 48, 0);
  }, [current, variants.length]);
  if (loaded.error) return <Pending {...loaded} />;
  return (
    <nav ref={row} class="daily-variants" aria-label="Games">
      {variants.map(({ id, name }) => (
        <a key={id} href={to(id)} aria-current={id === current ? 'page' : undefined}>
          {name}
        </a>
      ))}
    </nav>
  );
}
