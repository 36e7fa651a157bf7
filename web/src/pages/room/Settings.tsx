import { Fragment, type RefObject } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { RulesFields } from '../../game/screen/RulesFields';
import type { Choices, Format, Preset, Room } from '../../protocol';
import { describeGoal, describeRules } from '../../race/describe';
import { NumberField, Select, Switch } from '../../ui/fields';
import { duration } from '../../ui/format';
import type { RoomContext } from './context';
import { RoomSwitches } from './Roster';
import { digitsOf, seatsProblem, seedProblem, targetProblem } from './typedSettings';

const formats: Record<Format, string> = { clear: 'Clear the deal', sprint: 'Sprint', 'first-to': 'First to…' };
const presets: Record<Preset, { name: string; meaning: string }> = {
  friendly: { name: 'Friendly', meaning: 'Undo and restart freely. Spectators see live boards.' },
  strict: {
    name: 'Strict',
    meaning: 'A draw is final, and there are no hints. Three minutes without a move end your race.',
  },
};
const deals = {
  ordinary: 'Ordinary',
  proven: 'Proven',
  easy: 'Proven, easy',
  medium: 'Proven, medium',
  hard: 'Proven, hard',
};
const keysOf = <K extends string>(record: Record<K, unknown>) => Object.keys(record) as K[];
const dealOf = ({ settings }: Room) => (settings.proven ? (settings.difficulty ?? 'proven') : 'ordinary');
const timeOr = (none: string) => (seconds: number) => (seconds ? duration(seconds) : none);

export type SettingsForm = RefObject<HTMLFormElement | null>;

/** Sends what is still being typed, and reports whether the room has all that the form shows. If not, it goes to the fault. */
export function settleSettings({ current: form }: SettingsForm): boolean {
  if (!form) return true;
  // On a phone, a press on a button leaves the focus in the field.
  form.querySelector<HTMLElement>('input:focus')?.blur();
  const faulty = form.querySelector<HTMLElement>(':is(input, select):invalid');
  faulty?.closest('details')?.setAttribute('open', '');
  faulty?.focus({ preventScroll: true });
  faulty?.scrollIntoView({ block: 'center' });
  return !faulty;
}

/** The room's settings: a form for the host of a private room, and a list for everyone else. */
export function Settings({ context, form }: { context: RoomContext; form: SettingsForm }) {
  return (
    <section class="panel stack" aria-label="Settings">
      <h2>Settings</h2>
      {context.hosting && !context.room.public ? (
        <Form context={context} form={form} />
      ) : (
        <Summary room={context.room} />
      )}
    </section>
  );
}

function Form({ context, form }: { context: RoomContext; form: SettingsForm }) {
  const { room, connection } = context;
  const { settings } = room;
  // After a refusal the fields go back to what the room really has.
  const [refusals, setRefusals] = useState(0);
  const resetFields = () => setRefusals((n) => n + 1);
  useEffect(() => connection.on((event) => event.type === 'error' && resetFields()), [connection]);
  const set = (choices: Choices) => context.send({ type: 'configure', ...choices }) || resetFields();
  const setNumber = (field: 'seats' | 'target') => (text: string) => set({ [field]: Number(digitsOf(text)) });
  const limits = [0, 2, 3, 5, 10, 15, 20, 30, 45, 60].map((minutes) => minutes * 60);
  return (
    <form ref={form} class="stack" noValidate onSubmit={(event) => event.preventDefault()}>
      <RulesFields key={refusals} rules={room.rules} onChange={(rules) => set({ rules })} />
      <div class="fields settings-fields">
        <Select
          label="Format"
          value={settings.format}
          options={keysOf(formats)}
          name={(format) => formats[format]}
          onChange={(format) => set({ format })}
        />
        {settings.format === 'first-to' && (
          <NumberField
            revision={refusals}
            label="Cards to get home"
            value={String(room.goal)}
            problemOf={(text) => targetProblem(text, room.rules)}
            onChange={setNumber('target')}
          />
        )}
        <Select
          label="Time limit"
          value={settings.limitSeconds}
          options={limits.slice(settings.format === 'sprint' ? 1 : 0)}
          name={timeOr('None')}
          onChange={(limitSeconds) => set({ limitSeconds })}
        />
        {!room.seed && (
          <Select
            label="Deal"
            value={dealOf(room)}
            options={keysOf(deals)}
            name={(deal) => deals[deal]}
            onChange={(deal) =>
              set({ proven: deal !== 'ordinary', difficulty: deal === 'ordinary' || deal === 'proven' ? '' : deal })
            }
          />
        )}
        <Select
          label="Style"
          value={settings.preset}
          options={keysOf(presets)}
          name={(preset) => presets[preset].name}
          onChange={(preset) => set({ preset })}
        />
      </div>
      <p class="muted small">
        {settings.proven && !room.seed && 'The solver has won a proven deal. '}
        {presets[settings.preset].meaning}
      </p>
      <details class="more-settings">
        <summary>More settings</summary>
        <div class="fields settings-fields">
          <NumberField
            revision={refusals}
            label="Seats"
            value={String(settings.seats)}
            problemOf={(text) => seatsProblem(text, room.players.length)}
            onChange={setNumber('seats')}
          />
          <NumberField
            revision={refusals}
            label="Seed"
            value={room.seed ?? ''}
            placeholder="Secret"
            problemOf={seedProblem}
            onChange={(text) => set({ seed: digitsOf(text) })}
          />
          <Select
            label="Countdown"
            value={settings.countdownSeconds}
            options={[0, 3, 5, 10, 30]}
            name={timeOr('None')}
            onChange={(countdownSeconds) => set({ countdownSeconds })}
          />
          <Select
            label="Last call once one clears"
            value={settings.lastCallSeconds}
            options={[0, 30, 60, 120, 300]}
            name={timeOr('None')}
            onChange={(lastCallSeconds) => set({ lastCallSeconds })}
          />
        </div>
        {settings.preset === 'friendly' && (
          <Switch label="Allow hints" on={settings.hints} onChange={(hints) => set({ hints })} />
        )}
        <RoomSwitches context={context} />
      </details>
    </form>
  );
}

function Summary({ room }: { room: Room }) {
  const { settings } = room;
  const facts = {
    Game: `${room.variantName}: ${describeRules(room.rules)}`,
    Format: describeGoal(room),
    Style: `${presets[settings.preset].name}. ${presets[settings.preset].meaning}`,
    Deal: room.seed ? `Known deal #${room.seed}` : deals[dealOf(room)].replace('Proven', 'Proven winnable'),
    Hints: settings.hints ? 'Allowed, and shown in the results' : 'Off',
    Countdown: timeOr('None')(settings.countdownSeconds),
    'Last call': settings.lastCallSeconds ? `${duration(settings.lastCallSeconds)} once someone clears` : '',
    Room: settings.locked ? 'Locked to newcomers' : '',
  };
  return (
    <dl class="facts">
      {Object.entries(facts).map(
        ([term, fact]) =>
          fact && (
            <Fragment key={term}>
              <dt>{term}</dt>
              <dd>{fact}</dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}
