import { useRef } from 'preact/hooks';
import { sameRules } from '../../rules/compare';
import { USUAL_VARIANT, variantOf } from '../../rules/variant';
import { EXPECT_RANDOM, isAlmostNeverWon } from '../../rules/winRates';
import { Dialog } from '../../ui/Dialog';
import { Switch } from '../../ui/fields';
import { type Preferences, preferences, resetPreferences, setPreferences } from '../../ui/preferences';
import { type Controls, dealAnother } from './actions';
import { applyRules, SoloRules } from './SoloRules';

type KeysOf<T> = { [K in keyof Preferences]-?: Preferences[K] extends T ? K : never }[keyof Preferences];

function Choice<K extends KeysOf<string>>(props: { name: K; label: string; options: Record<Preferences[K], string> }) {
  return (
    <label class="field">
      <span>{props.label}</span>
      <select
        value={preferences.value[props.name]}
        onChange={(event) => setPreferences({ [props.name]: event.currentTarget.value })}
      >
        {Object.entries<string>(props.options).map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

function Flag({ name, label }: { name: KeysOf<boolean>; label: string }) {
  return <Switch label={label} on={preferences.value[name]} onChange={(on) => setPreferences({ [name]: on })} />;
}

/**
 * What would change the game on the table waits until the options close, because the arrow keys choose every entry of a
 * list that they pass.
 */
export function Options({ controls }: { controls: Controls }) {
  const { seat, open, newGame } = controls;
  const room = newGame && seat.link.room.value;
  const chosen = room && (preferences.value.rules ?? room.rules);
  const { autoplay } = preferences.value;
  const atFirst = useRef({ chosen, autoplay }).current;
  const changed = !!chosen && !!atFirst.chosen && !sameRules(chosen, atFirst.chosen);
  const onClose = async () => {
    open(undefined);
    if (changed) await applyRules(chosen, seat);
    if (autoplay !== atFirst.autoplay) seat.autoplayNow();
  };
  const dealNow = () => {
    open(undefined);
    dealAnother(controls);
  };
  const reset = () => {
    resetPreferences();
    // Otherwise the next deal would follow the rules of this one.
    if (newGame) setPreferences({ rules: USUAL_VARIANT.rules });
  };
  return (
    <Dialog title="Options" onClose={onClose}>
      {room && (
        <>
          <SoloRules seat={seat} room={room} changed={changed} onDeal={dealNow} />
          <Choice
            name="deals"
            label="New deals"
            options={{
              usual: 'Winnable, if one is at hand',
              rising: 'Easy, then harder as I win',
              easy: 'Winnable and easy',
              medium: 'Winnable and medium',
              hard: 'Winnable and hard',
              random: 'Any deal at all',
            }}
          />
          {chosen && isAlmostNeverWon(variantOf(chosen).id) && preferences.value.deals !== 'random' && (
            <p class="notice warning">{EXPECT_RANDOM}</p>
          )}
        </>
      )}
      <Choice
        name="autoplay"
        label="Autoplay"
        options={{
          usual: 'On, but safe in no-peek races',
          eager: 'Always on',
          safe: 'Safe: only unneeded cards',
          off: 'Off',
        }}
      />
      <div class="fields">
        <Choice name="theme" label="Theme" options={{ system: 'System', light: 'Light', dark: 'Dark' }} />
        <Choice
          name="faces"
          label="Card faces"
          options={{ auto: 'By size', classic: 'Classic', large: 'Large index' }}
        />
      </div>
      <div>
        <Flag name="fourColours" label="Four-colour deck" />
        <Flag name="leftHanded" label="Left-handed layout" />
        <Flag name="twoTaps" label="Tap a card, then tap its target" />
        <Flag name="reducedMotion" label="Reduce motion" />
        <Flag name="sounds" label="Sounds" />
      </div>
      <div class="actions">
        <button type="button" class="button" onClick={reset}>
          Reset
        </button>
        <button type="button" class="button primary" onClick={onClose}>
          Done
        </button>
      </div>
    </Dialog>
  );
}
