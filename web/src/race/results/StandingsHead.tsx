import type { ComponentChildren } from 'preact';

/** The head of a table of results. Its children are the cells of further columns. */
export function StandingsHead({ children }: { children: ComponentChildren }) {
  return (
    <thead>
      <tr>
        <th scope="col">
          <span class="visually-hidden">Place</span>
        </th>
        <th scope="col">Player</th>
        <th scope="col" class="number">
          Home
        </th>
        <th scope="col" class="number">
          Time
        </th>
        {children}
      </tr>
    </thead>
  );
}
