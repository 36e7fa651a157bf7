import { RulesFields } from '../../game/screen/RulesFields';
import type { Choices, Format } from '../../protocol';
import { usualHints } from '../../race/ways';
import { endgameStart } from '../../rules/deal';
import { EXPECT_RANDOM } from '../../rules/winRates';
import { NumberField, Select, Switch } from '../../ui/fields';
import type { RoomContext } from './context';
import { RoomSwitches } from './Roster';
import {
  asksInVain,
  boardChoices,
  boardsOf,
  dealOf,
  deals,
  hintsOf,
  nameHints,
  presets,
  timeOr,
  unlimited,
} from './settingNames';
import { digitsOf, seatsProblem, seedProblem, targetProblem } from './typedSettings';
import './moreSettings.css';

const formats: Record<Format, string> = { clear: 'Clear the deal', sprint: 'Sprint', 'first-to': 'First to…' };
const keysOf = <K extends string>(record: Record<K, unknown>) => Object.keys(record) as K[];

interface Props {
  context: RoomContext;
  /** Counts the changes that were refused. After each, the fields go back to what the room really has. */
  refusals: number;
  set: (choices: Choices) => void;
}

/** The details behind the ways to play. */
export function MoreSettings({ context, refusals, set }: Props) {
  const { room } = context;
  const { settings } = room;
  const setNumber = (field: 'seats' | 'target') => (text: string) => set({ [field]: Number(digitsOf(text)) });
  const limits = [0, 2, 3, 5, 10, 15, 20, 30, 45, 60].map((minutes) => minutes * 60);
  return (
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
        <Select
          label="Spectators see"
          value={boardsOf(room)}
          options={keysOf(boardChoices)}
          name={(boards) => boardChoices[boards].name}
          onChange={(boards) => set({ boards })}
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
        {settings.proven && !room.seed && 'A winnable deal is one that the computer has won. '}
        {asksInVain(room) && `${EXPECT_RANDOM} `}
        {presets[settings.preset].meaning} {boardChoices[boardsOf(room)].meaning}
        {room.seed && hintsOf(room) !== unlimited && ' Anyone can get hints for a known deal by playing it alone.'}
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
          label="Deal number"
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
          label="Time left once one clears"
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
  );
}
