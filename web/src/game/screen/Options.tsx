import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { serverInfo } from '../../net/http';
import type { Room, Rules } from '../../protocol';
import { sameLayout, sameRules } from '../../rules/compare';
import { Dialog } from '../../ui/Dialog';
import { Switch } from '../../ui/fields';
import { type Preferences, preferences, resetPreferences, setPreferences } from '../../ui/preferences';
import { type Controls, dealAnother } from './actions';
import { RulesFields } from './RulesFields';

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

/** The rules of solo play. What can apply to the running game does so at once; the rest waits for the next deal. */
function SoloRules({ controls, room }: { controls: Controls; room: Room }) {
  const { seat } = controls;
  const refusal = useSignal('');
  const chosen = preferences.value.rules ?? room.rules;
  useEffect(
    () =>
      seat.link.on((event) => {
        if (event.type === 'error') refusal.value = event.message;
      }),
    [seat],
  );
  const choose = async (next: Rules) => {
    setPreferences({ rules: next });
    refusal.value = '';
    // A new layout is another game, and the rules that come with it wait for its deal.
    const applies = sameLayout(next, chosen) || sameLayout(next, room.rules);
    const rules = { ...room.rules, passes: next.passes, build: next.build, takeback: next.takeback };
    if (!applies || !seat.playing.peek()) return;
    if (seat.link.status.peek() !== 'online') {
      refusal.value = 'You are offline.';
      return;
    }
    await seat.saved();
    seat.link.send({ type: 'configure', rules });
  };
  const waits = !sameLayout(chosen, room.rules) || (refusal.value !== '' && !sameRules(chosen, room.rules));
  const dealNow = () => {
    controls.open(undefined);
    dealAnother(controls);
  };
  return (
    <>
      <RulesFields rules={chosen} onChange={choose} />
      <p class="muted small">
        Decks, columns and rows take effect with the next deal. The other rules apply at once, if the moves so far stay
        legal.
      </p>
      {waits && (
        <div class="notice row spread" role="status">
          <span>{refusal.value} These rules start with the next deal.</span>
          <button type="button" class="button small" onClick={dealNow}>
            Deal now
          </button>
        </div>
      )}
      <Choice
        name="deals"
        label="New deals"
        options={{
          usual: 'Winnable, if one is at hand',
          easy: 'Winnable and easy',
          medium: 'Winnable and medium',
          hard: 'Winnable and hard',
          random: 'Any deal at all',
        }}
      />
    </>
  );
}

export function Options({ controls }: { controls: Controls }) {
  const room = controls.seat.link.room.value;
  const onClose = () => controls.open(undefined);
  const reset = async () => {
    resetPreferences();
    // Otherwise the next deal would follow the rules of this one.
    const usual = controls.newGame && (await serverInfo()).variants[0];
    if (usual) setPreferences({ rules: usual.rules });
  };
  return (
    <Dialog title="Options" onClose={onClose}>
      {controls.newGame && room && <SoloRules controls={controls} room={room} />}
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
