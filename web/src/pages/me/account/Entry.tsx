import { useId } from 'preact/hooks';

interface Props {
  label: string;
  badge?: string;
  facts: (string | false | 0 | undefined)[];
  action: string;
  busy: boolean;
  onAction: () => void;
}

/** A row in the list of devices or of passkeys. */
export function Entry({ label, badge, facts, action, busy, onAction }: Props) {
  const id = useId();
  return (
    <li>
      <div id={id}>
        <strong>{label}</strong> {badge && <span class="badge good">{badge}</span>}
        <p class="muted small">{facts.filter(Boolean).join(' · ')}</p>
      </div>
      <button type="button" class="button" aria-describedby={id} disabled={busy} onClick={onAction}>
        {action}
      </button>
    </li>
  );
}
