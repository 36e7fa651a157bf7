import { useEffect, useState } from 'preact/hooks';
import { RuleRanges, type Rules, Variants } from '../../protocol';
import { sameRules } from '../../rules/compare';
import { CUSTOM, layoutProblem, variantOf } from '../../rules/variant';
import { GameField } from '../../ui/GameField';

const NUMBERS = [
  ['decks', 'Decks', ...RuleRanges.decks],
  ['columns', 'Columns', ...RuleRanges.columns],
  ['rows', 'Rows', ...RuleRanges.rows],
  ['passes', 'Passes', ...RuleRanges.passes],
] as const;

interface Props {
  rules: Rules;
  /** The custom rules that choosing Custom brings back. */
  own?: Rules;
  /** Called only with rules that can be dealt. The form itself explains a layout that needs too many cards. */
  onChange: (rules: Rules) => void;
}

/** Picks a variant, or rules of one's own. */
export function RulesFields({ rules: given, own, onChange }: Props) {
  const [rules, setRules] = useState(given);
  const [custom, setCustom] = useState(false);
  useEffect(() => {
    // Rules from elsewhere, as after Reset, go by their own name.
    if (!sameRules(given, rules)) setCustom(false);
    setRules(given);
  }, [JSON.stringify(given)]);
  const variant = custom ? CUSTOM : variantOf(rules).id;
  const choose = (next: Rules) => {
    setRules(next);
    if (!layoutProblem(next)) onChange(next);
  };
  const change = (part: Partial<Rules>) => {
    setCustom(true);
    choose({ ...rules, ...part });
  };
  const pick = (id: string) => {
    const named = Variants.find((each) => each.id === id);
    setCustom(!named);
    const next = named?.rules ?? own;
    if (next) choose(next);
  };
  const problem = layoutProblem(rules);
  return (
    <div class="stack">
      <GameField
        label="Variant"
        value={variant}
        onChange={pick}
        menuRef={(menu) => menu?.setCustomValidity(problem ?? '')}
      >
        <option value={CUSTOM}>Custom</option>
      </GameField>
      {variant === CUSTOM && (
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
