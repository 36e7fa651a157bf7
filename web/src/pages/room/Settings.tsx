import { Fragment, type RefObject } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { RulesFields } from '../../game/screen/RulesFields';
import type { Choices, Format, Preset, Room } from '../../protocol';
import { describeGoal, describeRules } from '../../race/describe';
import { usualHints } from '../../race/ways';
import { endgameStart } from '../../rules/deal';
import { NumberField, Select, Switch } from '../../ui/fields';
import { count, duration } from '../../ui/format';
import type { RoomContext } from './context';
import { RoomSwitches } from './Roster';
import { digitsOf, seatsProblem, seedProblem, targetProblem } from './typedSettings';
import { describeWay, Ways } from './Ways';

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

const unlimited = -1;
const hintsOf = ({ settings }: Room) => (settings.hints ? (settings.hintsEach ?? unlimited) : 0);
const nameHints = (each: number) => (each === unlimited ? 'Unlimited' : each ? `${each} each` : 'None');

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

/** The room's settings, for the host of a private room: the ways to play, with the details behind them. */
export function SettingsEditor({ context, form }: { context: RoomContext; form: SettingsForm }) {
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
    <section class="panel" aria-label="Settings">
      <form ref={form} class="stack" noValidate onSubmit={(event) => event.preventDefault()}>
        <Ways room={room} onChoose={set} />
        <details class="more-settings">
          <summary>More settings</summary>
          <div class="stack">
            <RulesFields key={refusals} rules={room.rules} onChange={(rules) => set({ rules })} />
            <div class="fields settings-fields">
              <Select
                label="Everyone starts"
                value={settings.startHome ?? 0}
                options={[0, 0.5, 1, 1.25].map((share) => Math.floor(share * endgameStart(room.rules)))}
                name={(home) => (home ? `With ${home} home` : 'From the deal')}
                onChange={(startHome) => set({ startHome })}
              />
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
                    set({
                      proven: deal !== 'ordinary',
                      difficulty: deal === 'ordinary' || deal === 'proven' ? '' : deal,
                    })
                  }
                />
              )}
              <Select
                label="Style"
                value={settings.preset}
                options={keysOf(presets)}
                name={(preset) => presets[preset].name}
                onChange={(preset) => set({ preset, hintsEach: preset === 'strict' ? 0 : usualHints })}
              />
              {settings.preset === 'friendly' && (
                <Select
                  label="Hints"
                  value={hintsOf(room)}
                  options={[0, 1, usualHints, 5, 10, unlimited]}
                  name={nameHints}
                  onChange={(each) => set(each === unlimited ? { unlimitedHints: true } : { hintsEach: each })}
                />
              )}
            </div>
            <p class="muted small">
              {settings.proven && !room.seed && 'The solver has won a proven deal. '}
              {presets[settings.preset].meaning}
              {room.seed &&
                hintsOf(room) !== unlimited &&
                ' Anyone can get hints for a known deal by playing it alone.'}
            </p>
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
            <div>
              <Switch
                label="Even out head starts after each race"
                on={settings.evenOut === true}
                onChange={(evenOut) => set({ evenOut })}
              />
              <RoomSwitches context={context} />
            </div>
          </div>
        </details>
      </form>
    </section>
  );
}

/** The same for everyone else, as a list. */
export function SettingsSummary({ room }: { room: Room }) {
  const way = describeWay(room);
  const { settings } = room;
  const facts = {
    'Way to play': room.public ? '' : `${way.name}. ${way.meaning}`,
    Game: `${room.variantName}: ${describeRules(room.rules)}`,
    Format: describeGoal(room),
    Style: `${presets[settings.preset].name}. ${presets[settings.preset].meaning}`,
    Deal: room.seed ? `Known deal #${room.seed}` : deals[dealOf(room)].replace('Proven', 'Proven winnable'),
    Start: settings.startHome ? `With ${count(settings.startHome, 'card')} home` : '',
    'Head starts': settings.evenOut ? 'Evened out after each race' : '',
    Hints: nameHints(hintsOf(room)) + (settings.hints ? ', and shown in the results' : ''),
    Countdown: timeOr('None')(settings.countdownSeconds),
    'Last call': settings.lastCallSeconds ? `${duration(settings.lastCallSeconds)} once someone clears` : '',
    Room: settings.locked ? 'Locked to newcomers' : '',
  };
  return (
    <section class="panel stack" aria-label="Settings">
      <h2>Settings</h2>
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
    </section>
  );
}
