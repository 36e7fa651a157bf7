const paths = {
  back: 'M18 5v14L8 12zM6 5v14',
  bolt: 'M13 3 5 14h6l-1 7 8-11h-6z',
  bot: 'M5 8h14v11H5zM12 8V4M9.5 12v1.5m5-1.5v1.5M2 12v3m20-3v3',
  calendar: 'M4 6h16v14H4zM4 10h16M8 3v4M16 3v4',
  cards: 'M9 4h11v16H9zM6 6 3 7l3 12',
  chat: 'M4 5h16v11H10l-4 4v-4H4z',
  check: 'm5 13 4 4L19 7',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  crown: 'm4 8 4 4 4-7 4 7 4-4-2 11H6z',
  deal: 'M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2Zm5 6v6m-3-3h6',
  download: 'M12 4v11m-5-4 5 5 5-5M5 20h14',
  eye: 'M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zM9.5 12a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0',
  flag: 'M6 21V4h12l-3 4.5L18 13H6',
  flame: 'M12 3c1 4 6 6 6 12a6 6 0 0 1-12 0c0-2 1-4 2.5-5 0 2 1 3 2 3C11 10 10 6 12 3z',
  forward: 'M6 5v14l10-7zM18 5v14',
  ghost: 'M5 20v-9a7 7 0 0 1 14 0v9l-3.5-2-3.5 2-3.5-2zM9.5 11v.5M14.5 11v.5',
  hint: 'M9.5 21h5M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8Z',
  home: 'm3 11 9-8 9 8M5.5 9.5V20h13V9.5',
  keys: 'M3 6h18v12H3Zm4 4h.1m4.9 0h.1m4.9 0h.1M8 14h8',
  menu: 'M4 6h16M4 12h16M4 18h16',
  more: 'M4 11.5h1v1H4zM11.5 11.5h1v1h-1zM19 11.5h1v1h-1z',
  options: 'M4 7h9m4 0h3M4 17h3m4 0h9M15 4.5v5M9 14.5v5',
  outlook: 'M9 9a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.2-1.5 2.4m0 3v.1M12 2a10 10 0 1 0 .01 0',
  pause: 'M8 5v14M16 5v14',
  pencil: 'm4 20 1-5L16 4l4 4L9 19zM13 7l4 4',
  people: 'M5.5 8a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0M2 20a7 6 0 0 1 14 0M16 5a3.5 3.5 0 0 1 0 6M19 15a6 6 0 0 1 3 5',
  play: 'M7 4v16l13-8z',
  qr: 'M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM20 14v6h-5',
  redo: 'm15 14 5-5-5-5m5 5H10a6 6 0 0 0 0 12h3',
  restart: 'M4 4v5h5M4.5 9A8 8 0 1 1 4 13',
  rules: 'M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14',
  screen: 'M3 4h18v12H3zM8 20h8m-4-4v4',
  share: 'M12 15V4M8 7l4-4 4 4M5 12v8h14v-8',
  statistics: 'M5 20v-8m7 8V4m7 16V9',
  undo: 'M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3',
  waste: 'M11 5h9v14h-9ZM7 5v14M3 5v14',
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="glyph" viewBox="0 0 24 24" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
