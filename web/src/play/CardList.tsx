import { faceImage } from '../board/faces';
import { spoken } from '../rules/card';
import { look } from './preferences';

/** Cards laid side by side, outside the board. */
export function CardList({ names, label }: { names: readonly string[]; label: string }) {
  const paint = (name: string) => ({ backgroundImage: faceImage(name, { design: 'large' }, look.value.fourColours) });
  return (
    <ol class="card-list plain-list" aria-label={label}>
      {names.map((name, i) => (
        <li key={i}>
          <div class="card" role="img" aria-label={spoken(name)} style={name ? paint(name) : {}} />
        </li>
      ))}
    </ol>
  );
}
