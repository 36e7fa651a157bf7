import { useEffect, useRef } from 'preact/hooks';
import { serverInfo } from '../../net/http';
import { useLoad } from '../../ui/useLoad';

/** The named games in a row, each a link to its own daily. */
export function Variants({ current, to }: { current: string; to: (variant: string) => string }) {
  const variants = useLoad(serverInfo).value?.variants ?? [];
  const row = useRef<HTMLElement>(null);
  useEffect(() => {
    const link = row.current?.querySelector<HTMLElement>('[aria-current]');
    if (link) row.current?.scrollTo(link.offsetLeft - 48, 0);
  }, [current, variants.length]);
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
