import { faceSvg } from '../board/faceSvg';
import { spoken } from '../rules/card';
import { look } from './preferences';

/** Cards laid side by side, outside the board. */
export function CardList({ names, label }: { names: readonly string[]; label: string }) {
  const { fourColours } = look.value;
  const paint = (name: string) => (card: HTMLElement | null) => {
    card?.replaceChildren(name && faceSvg(name, { design: 'large' }, fourColours));
  };
  return (
    <ol class="card-list plain-list" aria-label={label}>
      {names.map((name, i) => (
        <li key={i}>
          <div class="card" role="img" aria-label={spoken(name)} ref={paint(name)} />
        </li>
      ))}
    </ol>
  );
}
