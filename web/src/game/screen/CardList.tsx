import { ASPECT } from '../../board/faces';
import { pictureOf } from '../../board/picture';
import { spoken } from '../../rules/card';
import { look } from '../../ui/look';

interface Props {
  names: readonly string[];
  label: string;
  width?: number;
}

/** Cards laid side by side, outside the board. */
export function CardList({ names, label, width = 45 }: Props) {
  const [chosen, height] = [look.value, Math.round(width * ASPECT)];
  const paint = (name: string) => (card: HTMLElement | null) => {
    card?.replaceChildren(name && pictureOf(name, { width, height, face: { design: 'large' } }, chosen));
  };
  const size = { '--card': `${width}px`, '--card-height': `${height}px` };
  return (
    <ol class="card-list plain-list" aria-label={label} style={size}>
      {names.map((name, i) => (
        <li key={i}>
          <div class="card" role="img" aria-label={spoken(name)} ref={paint(name)} />
        </li>
      ))}
    </ol>
  );
}
