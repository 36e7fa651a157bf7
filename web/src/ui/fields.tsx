import { useLayoutEffect, useRef } from 'preact/hooks';

interface SelectProps<T> {
  label: string;
  value: T;
  options: readonly T[];
  name: (option: T) => string;
  onChange: (value: T) => void;
}

/** A menu. A value set through the API that is not among the options is added to them. */
export function Select<T extends string | number>({ label, value, options, name, onChange }: SelectProps<T>) {
  const all = options.includes(value) ? options : [...options, value];
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChange(all[event.currentTarget.selectedIndex] ?? value)}>
        {all.map((option) => (
          <option key={option} value={option}>
            {name(option)}
          </option>
        ))}
      </select>
    </label>
  );
}

interface NumberFieldProps {
  label: string;
  value: string;
  placeholder?: string;
  /** When this changes, whatever was typed is replaced by `value`. */
  revision: number;
  onChange: (text: string) => void;
}

/** A field for digits that reports on Enter or on leaving, and is not overwritten while it is typed in. */
export function NumberField({ label, value, placeholder, revision, onChange }: NumberFieldProps) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current) input.current.value = value;
  }, [value, revision]);
  return (
    <label class="field">
      <span>{label}</span>
      <input
        ref={input}
        inputMode="numeric"
        autoComplete="off"
        placeholder={placeholder}
        onChange={(event) => onChange(event.currentTarget.value.trim())}
      />
    </label>
  );
}

export function Switch({ label, on, onChange }: { label: string; on: boolean; onChange: (on: boolean) => void }) {
  return (
    <label class="check">
      <input type="checkbox" checked={on} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
