import { useMemo } from 'preact/hooks';
import { BoardView } from '../../board/BoardView';
import { listGames } from '../../game/local/store';
import { welcomed } from '../../game/welcomed';
import { guest } from '../../net/guest';
import { createRoom, quickMatch } from '../../net/rooms';
import { type Variant, Variants } from '../../protocol';
import { describeRules } from '../../race/describe';
import { useEnterRoom } from '../../race/useEnterRoom';
import { choicesFor } from '../../race/ways';
import { deal, dealtBoard } from '../../rules/deal';
import { CUSTOM, isCustom, USUAL_VARIANT, variantOf } from '../../rules/variant';
import { describeWinRate } from '../../rules/winRates';
import { Switch } from '../../ui/fields';
import { GameOptions } from '../../ui/GameOptions';
import { Icon } from '../../ui/Icon';
import { lazyExtra } from '../../ui/lazy';
import { useTitle } from '../../ui/navigate';
import { chooseRules, preferences } from '../../ui/preferences';
import { Shell } from '../../ui/Shell';
import { SignInLink } from '../../ui/SignInLink';
import { storedSignal } from '../../ui/storedSignal';
import { toast } from '../../ui/toast';
import { useMedia } from '../../ui/useMedia';
import './home.css';

const endgame = storedSignal<boolean>('endgame', false);
// Playing alone needs none of these.
const DemoRace = lazyExtra(async () => (await import('./DemoRace')).DemoRace);
const MoreWays = lazyExtra(async () => (await import('./MoreWays')).MoreWays);
const Waiting = lazyExtra(async () => (await import('./Waiting')).Waiting);

export function Home() {
  useTitle('');
  const { rules = USUAL_VARIANT.rules, customRules } = preferences.value;
  const variant = variantOf(rules);
  const own = [rules, customRules].find((each) => each && isCustom(each));
  const choose = (id: string) => chooseRules(Variants.find((each) => each.id === id)?.rules ?? own ?? rules);
  const [busy, enter] = useEnterRoom();
  const wide = useMedia('(min-width: 860px)');
  const custom = variant.id === CUSTOM;
  const way = choicesFor(endgame.value ? 'quick' : 'classic', variant.rules);
  const choices = { ...way, variant: variant.id, rules: custom ? variant.rules : undefined };
  const host = () => enter(() => createRoom(choices));
  const raceBot = () => enter(() => createRoom({ ...choices, raceBot: true, countdownSeconds: 0 }));
  const match = () =>
    custom
      ? toast('Quick match is for the named games. Pick one, or race friends by your own rules.')
      : enter(() => quickMatch(variant.id, way.startHome));
  return (
    <Shell>
      <section class="banner hero felt">
        {(guest.value || listGames().length > 0) && <Waiting />}
        <div class="stack">
          <h1>
            One deal of solitaire. <em>Who gets home first?</em>
          </h1>
          <p>Everyone plays the same cards at the same time. No sign-up: send a link and race.</p>
          <div class="hero-actions">
            <button type="button" class="button large gold" disabled={busy} onClick={host}>
              <Icon name="people" /> Race friends
            </button>
            <button type="button" class="button large" disabled={busy} onClick={raceBot}>
              <Icon name="bot" /> Race a bot
            </button>
            <button type="button" class="button large" disabled={busy} onClick={match}>
              <Icon name="bolt" /> Quick match
            </button>
            <a class="button large" href={endgame.value ? '/?play&endgame' : '/?play'}>
              <Icon name="cards" /> Play alone
            </a>
          </div>
          <label class="hero-game">
            <span>Game</span>
            <select
              value={variant.id}
              aria-describedby="hero-rules"
              onChange={(event) => choose(event.currentTarget.value)}
            >
              <GameOptions />
              {own && <option value={CUSTOM}>Your custom rules</option>}
            </select>
          </label>
          <p id="hero-rules" class="small hero-rules">
            {describeRules(rules)}
            <br />
            {describeWinRate(variant.id)}
          </p>
          <Switch
            label="Endgame: half the cards are home, five minutes"
            on={endgame.value}
            onChange={(on) => {
              endgame.value = on;
            }}
          />
          {!welcomed.value && (
            <p class="small">
              Never played? <a href="/learn">Learn in three minutes</a>
            </p>
          )}
          <SignInLink />
        </div>
        {wide && variant.id !== USUAL_VARIANT.id ? (
          <div class="hero-board" aria-hidden="true">
            <Sample variant={variant} />
          </div>
        ) : (
          <div class="hero-demo">
            <DemoRace withBoard={wide} />
          </div>
        )}
      </section>
      <MoreWays />
    </Shell>
  );
}

function Sample({ variant: { id, rules } }: { variant: Variant }) {
  const board = useMemo(() => dealtBoard(rules, deal(rules, '48')), [rules]);
  return <BoardView key={id} board={board} rules={rules} label="A sample deal" />;
}
