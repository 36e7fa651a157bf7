import { Fragment, type RefObject } from 'preact';
import type { Room } from '../../protocol';
import { describeGoal, describeRules } from '../../race/describe';
import { count, duration } from '../../ui/format';
import {
  asksInVain,
  boardChoices,
  boardsOf,
  dealOf,
  deals,
  describeWay,
  hintsOf,
  nameHints,
  presets,
  timeOr,
} from './settingNames';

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

/** The room's settings as a list, for those who can't change them. */
export function SettingsSummary({ room }: { room: Room }) {
  const way = describeWay(room);
  const { settings } = room;
  const facts = {
    'Way to play': room.public ? '' : `${way.name}. ${way.meaning}`,
    Game: `${room.variantName}: ${describeRules(room.rules)}`,
    Format: describeGoal(room),
    Style: `${presets[settings.preset].name}. ${presets[settings.preset].meaning}`,
    Watching: `${boardChoices[boardsOf(room)].name}. ${boardChoices[boardsOf(room)].meaning}`,
    Deal: room.seed ? `Known deal #${room.seed}` : deals[asksInVain(room) ? 'ordinary' : dealOf(room)],
    Start: settings.startHome ? `With ${count(settings.startHome, 'card')} home` : '',
    'Head starts': settings.evenOut ? 'Evened out after each race' : '',
    Hints: nameHints(hintsOf(room)) + (settings.hints ? ', and shown in the results' : ''),
    Countdown: timeOr('None')(settings.countdownSeconds),
    'Time left': settings.lastCallSeconds ? `${duration(settings.lastCallSeconds)} once someone clears` : '',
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
