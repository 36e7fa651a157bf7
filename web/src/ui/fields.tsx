import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';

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
  /** Says what is wrong with a text. Such a text stays in the field, which is invalid, and is not reported. */
  problemOf: (text: string) => string | undefined;
  onChange: (text: string) => void;
}

/** A field for digits that reports on Enter or on leaving, and is not overwritten while it is typed in. */
export function NumberField({ label, value, placeholder, revision, problemOf, onChange }: NumberFieldProps) {
  const input = useRef<HTMLInputElement>(null);
  const id = useId();
  const [problem, setProblem] = useState<string>();
  const mark = (found?: string) => {
    // This can't wait for a render: the press that leaves the field may be about to check its form.
    input.current?.setCustomValidity(found ?? '');
    setProblem(found);
  };
  useLayoutEffect(() => {
    if (input.current) input.current.value = value;
    mark();
  }, [value, revision]);
  const report = (text: string) => {
    const found = problemOf(text);
    mark(found);
    if (!found) onChange(text);
  };
  return (
    <>
      <label class="field">
        <span>{label}</span>
        <input
          ref={input}
          inputMode="numeric"
          autoComplete="off"
          placeholder={placeholder}
          aria-invalid={problem !== undefined}
          aria-describedby={problem && id}
          onChange={(event) => report(event.currentTarget.value.trim())}
        />
      </label>
      {problem && (
        <p id={id} class="error small field-problem" role="alert">
          {problem}
        </p>
      )}
    </>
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
