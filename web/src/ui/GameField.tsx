import type { ComponentChildren, Ref } from 'preact';
import { useId } from 'preact/hooks';
import { describeWinRate } from '../rules/winRates';
import { GameOptions } from './GameOptions';

interface Props {
  label: string;
  /** A variant's id. */
  value: string;
  onChange: (id: string) => void;
  menuRef?: Ref<HTMLSelectElement>;
  /** Options that follow the named games. */
  children?: ComponentChildren;
}

/** A menu of games, which says how often the chosen one can be won. */
export function GameField({ label, value, onChange, menuRef, children }: Props) {
  const id = useId();
  return (
    <div class="field">
      <label class="field">
        <span>{label}</span>
        <select
          ref={menuRef}
          value={value}
          aria-describedby={id}
          onChange={(event) => onChange(event.currentTarget.value)}
        >
          <GameOptions />
          {children}
        </select>
      </label>
      <p id={id} class="muted small">
        {describeWinRate(value)}
      </p>
    </div>
  );
}
