import { useEffect, useState } from 'preact/hooks';
import { serverInfo } from '../../net/http';
import type { Rules } from '../../protocol';
import { sameRules } from '../../rules/compare';
import { useLoad } from '../../ui/useLoad';

function layoutProblem({ decks, columns, rows }: Rules): string | undefined {
  if (columns * rows <= 52 * decks) return undefined;
  const pack = decks === 1 ? '1 deck has' : `${decks} decks have`;
  return `${columns} columns of ${rows} need ${columns * rows} cards, and ${pack} only ${52 * decks}. Add a deck, or use fewer columns or rows.`;
}

const NUMBERS = [
  ['decks', 'Decks', 1, 4],
  ['columns', 'Columns', 4, 16],
  ['rows', 'Rows', 1, 10],
  ['passes', 'Passes', 1, 9],
] as const;

interface Props {
  rules: Rules;
  /** Called only with rules that can be dealt. The form itself explains a layout that needs too many cards. */
  onChange: (rules: Rules) => void;
}

/** Picks a variant, or rules of one's own. */
export function RulesFields({ rules: given, onChange }: Props) {
  const variants = useLoad(serverInfo).value?.variants;
  const [rules, setRules] = useState(given);
  const [custom, setCustom] = useState(false);
  useEffect(() => setRules(given), [JSON.stringify(given)]);
  if (!variants) return null;
  const variant = (!custom && variants.find((each) => sameRules(each.rules, rules))?.id) || 'custom';
  const choose = (next: Rules) => {
    setRules(next);
    if (!layoutProblem(next)) onChange(next);
  };
  const change = (part: Partial<Rules>) => {
    setCustom(true);
    choose({ ...rules, ...part });
  };
  const pick = (id: string) => {
    const named = variants.find((each) => each.id === id);
    setCustom(!named);
    if (named) choose(named.rules);
  };
  const problem = layoutProblem(rules);
  return (
    <div class="stack">
      <label class="field">
        <span>Variant</span>
        <select
          ref={(menu) => menu?.setCustomValidity(problem ?? '')}
          value={variant}
          onChange={(event) => pick(event.currentTarget.value)}
        >
          {variants.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
          <option value="custom">Custom</option>
        </select>
      </label>
      {variant === 'custom' && (
        <div class="fields">
          {NUMBERS.map(([name, label, least, most]) => (
            <label key={name} class="field">
              <span>{label}</span>
              <select value={rules[name]} onChange={(event) => change({ [name]: Number(event.currentTarget.value) })}>
                {Array.from({ length: most - least + 1 }, (_, i) => least + i).map((n) => (
                  <option key={n} value={n}>
                    {n}
                  </option>
                ))}
              </select>
            </label>
          ))}
          <label class="field">
            <span>Build down by</span>
            <select
              value={rules.build}
              onChange={(event) => change({ build: event.currentTarget.value as Rules['build'] })}
            >
              <option value="suit">Suit</option>
              <option value="alternate">Alternate colours</option>
              <option value="any">Any suit</option>
            </select>
          </label>
          <label class="check">
            <input
              type="checkbox"
              checked={rules.takeback}
              onChange={(event) => change({ takeback: event.currentTarget.checked })}
            />
            Take back from foundations
          </label>
        </div>
      )}
      {problem && (
        <p class="notice warning" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}
