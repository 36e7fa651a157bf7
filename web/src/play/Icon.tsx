const STROKES = {
  undo: 'M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3',
  redo: 'm15 14 5-5-5-5m5 5H10a6 6 0 0 0 0 12h3',
  hint: 'M9.5 21h5M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8Z',
  deal: 'M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2Zm5 6v6m-3-3h6',
  restart: 'M4 4v5h5M4.5 9A8 8 0 1 1 4 13',
  finish: 'M5 21V4h14l-3 4.5 3 4.5H5',
  rules: 'M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14',
  options: 'M4 7h9m4 0h3M4 17h3m4 0h9M15 4.5v5M9 14.5v5',
  more: 'M4 6h16M4 12h16M4 18h16',
  outlook: 'M9 9a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.2-1.5 2.4m0 3v.1M12 2a10 10 0 1 0 .01 0',
  waste: 'M11 5h9v14h-9ZM7 5v14M3 5v14',
  keys: 'M3 6h18v12H3Zm4 4h.1m4.9 0h.1m4.9 0h.1M8 14h8',
  statistics: 'M5 20v-8m7 8V4m7 16V9',
  home: 'm3 11 9-8 9 8M5.5 9.5V20h13V9.5',
};

export type IconName = keyof typeof STROKES;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="play-icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={STROKES[name]} />
    </svg>
  );
}
