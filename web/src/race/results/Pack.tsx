import './pack.css';

/** A decoration: one card with a large word and a small one, face up on a fan of others that are face down. */
export function Pack({ large, small }: { large: string; small: string }) {
  return (
    <div class="pack" aria-hidden="true">
      {[-2, 2, -1, 1].map((turn) => (
        <i key={turn} style={{ '--turn': turn }} />
      ))}
      <b data-large={large} data-small={small} />
    </div>
  );
}
