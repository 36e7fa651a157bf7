import type { ComponentChildren } from 'preact';

interface Props {
  /** Whether the rows begin with a place, before their names. */
  places?: boolean;
  first: string;
  numbers: string[];
  /** The cells of further columns. */
  children?: ComponentChildren;
}

/** The head of a table whose rows are a name and some numbers. */
export function TableHead({ places, first, numbers, children }: Props) {
  return (
    <thead>
      <tr>
        {places && (
          <th scope="col">
            <span class="visually-hidden">Place</span>
          </th>
        )}
        <th scope="col">{first}</th>
        {numbers.map((name) => (
          <th key={name} scope="col" class="number">
            {name}
          </th>
        ))}
        {children}
      </tr>
    </thead>
  );
}
