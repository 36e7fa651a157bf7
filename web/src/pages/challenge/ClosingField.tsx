import { MaxDaysToClose } from '../../protocol';
import { Select } from '../../ui/fields';
import { count } from '../../ui/format';

const HOUR_MS = 3_600_000;
const CHOSEN = 0;

/** A closing time as it is being chosen: some hours on, or else what was typed in the device's own zone. */
export interface ClosingChoice {
  hours: number;
  typed: string;
}

const lengthOf = (hours: number) => (hours < 24 ? count(hours, 'hour') : count(hours / 24, 'day'));

/** A time as a datetime-local field writes it. */
const asTyped = (unixMs: number) =>
  new Date(unixMs - new Date(unixMs).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

export const closingAt = ({ hours, typed }: ClosingChoice, from: number) =>
  hours === CHOSEN ? new Date(typed).getTime() : from + hours * HOUR_MS;

interface Props {
  label: string;
  /** The time that the hours are added to, and how a length after it is put. */
  from: number;
  phrase: (length: string) => string;
  value: ClosingChoice;
  onChange: (value: ClosingChoice) => void;
}

export function ClosingField({ label, from, phrase, value, onChange }: Props) {
  return (
    <>
      <Select
        label={label}
        value={value.hours}
        options={[1, 24, 72, 168, 336, 720, CHOSEN]}
        name={(hours) => (hours === CHOSEN ? 'Choose a time…' : phrase(lengthOf(hours)))}
        onChange={(hours) => onChange({ hours, typed: value.typed || asTyped(closingAt(value, from)) })}
      />
      {value.hours === CHOSEN && (
        <label class="field challenge-time">
          <span>Closing time, where you are</span>
          <input
            type="datetime-local"
            required
            min={asTyped(from)}
            max={asTyped(Date.now() + MaxDaysToClose * 24 * HOUR_MS)}
            value={value.typed}
            onInput={(event) => onChange({ hours: CHOSEN, typed: event.currentTarget.value })}
          />
        </label>
      )}
    </>
  );
}
