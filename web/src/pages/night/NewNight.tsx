import { useState } from 'preact/hooks';
import { ensureGuest, guest, postAsGuest } from '../../net/guest';
import { type NewNight as Asked, type Night, Variants } from '../../protocol';
import { StartField } from '../../race/night/StartField';
import { startingTime } from '../../race/night/text';
import { fieldValue, nextEvening } from '../../race/night/when';
import { choicesFor } from '../../race/ways';
import { CUSTOM, USUAL_VARIANT, variantOf } from '../../rules/variant';
import { isAlmostNeverWon } from '../../rules/winRates';
import { Select, Switch } from '../../ui/fields';
import { count, duration } from '../../ui/format';
import { GameField } from '../../ui/GameField';
import { address, navigate, useTitle } from '../../ui/navigate';
import { preferences } from '../../ui/preferences';
import { Shell } from '../../ui/Shell';
import { useAction } from '../../ui/useAction';

const ways = {
  quick: '5 minutes, half already home',
  classic: '20 minutes, the whole deal',
  match: '20 minutes, strict, no hints',
};

/** Books a match night, for a group if the address names one, and goes to its room. */
export function NewNight() {
  useTitle('Plan a match night');
  const group = address.value.searchParams.get('group') ?? undefined;
  const usual = variantOf(preferences.value.rules ?? USUAL_VARIANT.rules);
  const [form, setForm] = useState({
    name: '',
    player: '',
    when: fieldValue(nextEvening(new Date())),
    rounds: 3,
    breakSeconds: 60,
    variant: usual.id,
    way: 'quick' as keyof typeof ways,
    membersOnly: true,
  });
  const set = (change: Partial<typeof form>) => setForm((old) => ({ ...old, ...change }));
  const [busy, run] = useAction();

  const variant = Variants.find(({ id }) => id === form.variant) ?? usual;
  // An endgame needs a known win, for which a night of such a game would wait in vain.
  const offered = (['quick', 'classic', 'match'] as const).slice(isAlmostNeverWon(variant.id) ? 1 : 0);
  const way = offered.includes(form.way) ? form.way : 'classic';
  const choices = choicesFor(way, variant.rules);
  const startsAt = new Date(form.when).getTime();
  const usualName = startsAt ? `${new Date(startsAt).toLocaleDateString('en', { weekday: 'long' })} match night` : '';
  const minutes = Math.ceil((form.rounds * (choices.limitSeconds + form.breakSeconds) - form.breakSeconds) / 60);
  const book = async () => {
    await ensureGuest(form.player.trim());
    const asked: Asked = {
      ...choices,
      variant: variant.id,
      rules: variant.id === CUSTOM ? variant.rules : undefined,
      name: form.name.trim() || usualName,
      startsAt,
      rounds: form.rounds,
      breakSeconds: form.breakSeconds,
      group,
      membersOnly: group !== undefined && form.membersOnly,
    };
    navigate(`/r/${(await postAsGuest<Night>('/api/nights', asked)).code}`, { replace: true });
  };
  return (
    <Shell width="one-card">
      <form
        class="panel stack"
        onSubmit={(event) => {
          event.preventDefault();
          run(book);
        }}
      >
        <h1>Plan a match night</h1>
        <p class="muted">Pick a time and send the link. The rounds run by themselves, and end with a champion.</p>
        <label class="field">
          <span>Name of the night</span>
          <input
            value={form.name}
            placeholder={usualName}
            maxLength={64}
            autoComplete="off"
            onInput={(event) => set({ name: event.currentTarget.value })}
          />
        </label>
        <StartField value={form.when} onChange={(when) => set({ when })} />
        <GameField label="Game" value={variant.id} onChange={(variant) => set({ variant })}>
          {usual.id === CUSTOM && <option value={CUSTOM}>Your custom rules</option>}
        </GameField>
        <Select
          label="Each round"
          value={way}
          options={offered}
          name={(way) => ways[way]}
          onChange={(way) => set({ way })}
        />
        <div class="fields">
          <Select
            label="Rounds"
            value={form.rounds}
            options={[1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20]}
            name={String}
            onChange={(rounds) => set({ rounds })}
          />
          <Select
            label="Breaks"
            value={form.breakSeconds}
            options={[30, 60, 120, 300, 600]}
            name={duration}
            onChange={(breakSeconds) => set({ breakSeconds })}
          />
        </div>
        {group !== undefined && (
          <Switch
            label="Only the group’s members can play"
            on={form.membersOnly}
            onChange={(membersOnly) => set({ membersOnly })}
          />
        )}
        {guest.value === null && (
          <label class="field">
            <span>Your name</span>
            <input
              value={form.player}
              maxLength={64}
              autoComplete="nickname"
              onInput={(event) => set({ player: event.currentTarget.value })}
            />
          </label>
        )}
        {startsAt > 0 && (
          <p class="muted small">
            {startingTime(startsAt)}, for up to {count(minutes, 'minute')}. Everyone sees the time in their own zone.
          </p>
        )}
        <button type="submit" class="button large primary" disabled={busy}>
          Plan the night
        </button>
      </form>
    </Shell>
  );
}
