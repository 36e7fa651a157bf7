import { Fragment, type RefObject } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Choices, Room } from '../../protocol';
import { describeGoal, describeRules } from '../../race/describe';
import { count, duration } from '../../ui/format';
import { lazy } from '../../ui/lazy';
import type { RoomContext } from './context';
import { boardChoices, boardsOf, dealOf, deals, hintsOf, nameHints, presets, timeOr } from './settingNames';
import { describeWay, Ways } from './Ways';

const MoreSettings = lazy(async () => (await import('./MoreSettings')).MoreSettings);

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
  const [refusals, setRefusals] = useState(0);
  const resetFields = () => setRefusals((n) => n + 1);
  useEffect(() => connection.on((event) => event.type === 'error' && resetFields()), [connection]);
  const set = (choices: Choices) => context.send({ type: 'configure', ...choices }) || resetFields();
  return (
    <section class="panel stack" aria-label="Settings">
      <h2>How to race</h2>
      <form ref={form} class="stack" noValidate onSubmit={(event) => event.preventDefault()}>
        <Ways room={room} onChoose={set} />
        <details class="fold more-settings">
          <summary>More settings</summary>
          <MoreSettings context={context} refusals={refusals} set={set} />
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
    Watching: `${boardChoices[boardsOf(room)].name}. ${boardChoices[boardsOf(room)].meaning}`,
    Deal: room.seed ? `Known deal #${room.seed}` : deals[dealOf(room)],
    Start: settings.startHome ? `With ${count(settings.startHome, 'card')} home` : '',
    'Head starts': settings.evenOut ? 'Evened out after each race' : '',
    Hints: nameHints(hintsOf(room)) + (settings.hints ? ', and shown in the results' : ''),
    Countdown: timeOr('None')(settings.countdownSeconds),
    Finish: settings.lastCallSeconds ? `${duration(settings.lastCallSeconds)} more once someone clears` : '',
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
