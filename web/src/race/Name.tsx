import './racer.css';

/** A name that is cut short where it has no room. The number that tells it from a double stays in sight. */
export function Name({ label }: { label: string }) {
  const [, name = label, number] = /^(.+)( \(\d+\))$/.exec(label) ?? [];
  return (
    <bdi class="racer-name" translate={false}>
      <span>{name}</span>
      {number}
    </bdi>
  );
}
