import { useMemo } from 'preact/hooks';
import { BoardView } from '../board/BoardView';
import { createRoom, quickMatch, serverInfo } from '../net/http';
import type { Room, Variant } from '../protocol';
import { describeRules } from '../room/describe';
import { deal, dealtBoard } from '../rules/deal';
import { Icon, type IconName } from '../ui/Icon';
import { navigate, useTitle } from '../ui/navigate';
import { Pending, Shell } from '../ui/Shell';
import { stored } from '../ui/stored';
import { useAction } from '../ui/useAction';
import { useLoad } from '../ui/useLoad';
import { JoinBox } from './JoinBox';
import { PublicRooms } from './PublicRooms';
import './home.css';

const chosen = stored<string>('home.variant', '');

export function Home() {
  useTitle('');
  const info = useLoad(serverInfo);
  const variants = info.value?.variants ?? [];
  const variant = variants.find(({ id }) => id === chosen.value) ?? variants[0];
  const [busy, run] = useAction();
  const enter = (open: (variant: string) => Promise<Room>) => () =>
    run(async () => navigate(`/r/${(await open(variant?.id ?? 'forty-and-eight')).code}`));
  return (
    <Shell>
      <section class="hero felt">
        <div class="stack">
          <h1>
            One deal of solitaire. <em>Who gets home first?</em>
          </h1>
          <p>Everyone plays the same cards at the same time. No sign-up: send a link and race.</p>
          <label class="field">
            <span>Game</span>
            <select
              value={variant?.id}
              onChange={(event) => {
                chosen.value = event.currentTarget.value;
              }}
            >
              {variants.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          </label>
          <p class="small hero-rules">{variant && describeRules(variant.rules)}</p>
          <div class="hero-actions">
            <button type="button" class="button large gold" disabled={busy} onClick={enter((variant) => createRoom({ variant }))}>
              <Icon name="people" /> Race friends
            </button>
            <button type="button" class="button large" disabled={busy} onClick={enter(quickMatch)}>
              <Icon name="bolt" /> Quick match
            </button>
            <a class="button large" href={chosen.value ? `/?play&variant=${chosen.value}` : '/?play'}>
              <Icon name="cards" /> Play alone
            </a>
          </div>
        </div>
        <div class="hero-board" aria-hidden="true">
          {variant && <Sample variant={variant} />}
        </div>
      </section>
      {!!info.error && <Pending {...info} />}
      <div class="home-panels">
        <JoinBox />
        <Pointer href="/daily" icon="calendar" title="Daily deal" text="One deal for everyone, one attempt, and a leaderboard." />
        <Pointer href="/rules" icon="flag" title="New to the game?" text="Learn it in a minute. You needn’t clear the deal to win a race." />
      </div>
      <PublicRooms />
    </Shell>
  );
}

function Sample({ variant: { id, rules } }: { variant: Variant }) {
  const board = useMemo(() => dealtBoard(rules, deal(rules, '48')), [rules]);
  return <BoardView key={id} board={board} rules={rules} label="A sample deal" />;
}

function Pointer({ href, icon, title, text }: { href: string; icon: IconName; title: string; text: string }) {
  return (
    <a class="panel stack pointer" href={href}>
      <h2>
        <Icon name={icon} /> {title}
      </h2>
      <p class="muted">{text}</p>
    </a>
  );
}
