import { DailyVariantCount, Variants as Named } from '../../protocol';

/** The games that have a daily deal, each a link to its own. */
export function Variants({ current, to }: { current: string; to: (variant: string) => string }) {
  return (
    <nav class="daily-variants" aria-label="Games">
      {Named.slice(0, DailyVariantCount).map(({ id, name }) => (
        <a key={id} href={to(id)} aria-current={id === current ? 'page' : undefined}>
          {name}
        </a>
      ))}
    </nav>
  );
}
