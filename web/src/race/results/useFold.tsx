import { useState } from 'preact/hooks';

/** A table with other things beneath it shows this many rows, and your own, until asked for all. */
export const foldedRows = 8;

/** Says which rows of a long table to show, and gives the button that unfolds it. */
export function useFold(length: number, most: number) {
  const [all, setAll] = useState(false);
  return {
    shows: (row: number) => all || row < most,
    button: length > most && (
      <button type="button" class="button small quiet" onClick={() => setAll(!all)}>
        {all ? 'Show fewer' : `Show all ${length}`}
      </button>
    ),
  };
}
