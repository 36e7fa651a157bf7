import { MaxNightDays } from '../../protocol';
import { fieldValue } from './when';

const dayMs = 86_400_000;

/** A night's starting time, in the device's own zone. */
export function StartField({ value, onChange }: { value: string; onChange: (value: string) => void }) {
  return (
    <label class="field">
      <span>Starts</span>
      <input
        type="datetime-local"
        required
        value={value}
        min={fieldValue(new Date())}
        max={fieldValue(new Date(Date.now() + MaxNightDays * dayMs))}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}
