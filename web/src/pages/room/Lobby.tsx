import { useRef } from 'preact/hooks';
import { describeGoal } from '../../race/describe';
import { EXPECT_RANDOM, isAlmostNeverWon } from '../../rules/winRates';
import { lazy, lazyExtra } from '../../ui/lazy';
import { Chat } from './Chat';
import type { RoomContext } from './context';
import { LobbyActions } from './LobbyActions';
import { LeaveButton, SitButton } from './Roster';
import { Seats } from './Seats';
import { SettingsSummary } from './Settings';
import { asksInVain, describeWay } from './settingNames';

// Someone who has just been invited sees none of these.
const BotOffer = lazyExtra(async () => (await import('./Bots')).BotOffer);
const Bots = lazyExtra(async () => (await import('./Bots')).Bots);
const HeadStarts = lazy(async () => (await import('./HeadStarts')).HeadStarts);
const LastRace = lazy(async () => (await import('./LastRace')).LastRace);
const Series = lazy(async () => (await import('../../race/results/Series')).Series);
const SettingsEditor = lazy(async () => (await import('./SettingsEditor')).SettingsEditor);

export function Lobby({ context }: { context: RoomContext }) {
  const { room, hosting } = context;
  const form = useRef<HTMLFormElement>(null);
  const choosing = hosting && !room.public;
  const headStarts = !!room.settings.startHome || room.players.some(({ startHome }) => startHome);
  const unlikely = headStarts && !room.seed && !room.noLine && isAlmostNeverWon(room.variant);
  return (
    <>
      <section class="banner felt">
        <div>
          <p>
            {room.public ? 'Public room' : 'Private room'} · race {room.race}
            {room.settings.locked && ' · locked'}
            {room.seed && ` · known deal #${room.seed}`}
          </p>
          <h1>{room.variantName}</h1>
          <p>
            {!room.public && <b>{describeWay(room).name} · </b>}
            {describeGoal(room)}
          </p>
        </div>
        <LobbyActions context={context} form={form} />
        <Seats context={context}>
          <div class="row spread">
            {room.players.length < room.settings.seats &&
              (room.public ? <BotOffer context={context} /> : hosting && <Bots send={context.send} />)}
            {choosing && room.settings.seats > 1 && <HeadStarts context={context} />}
            <div class="row">
              <SitButton context={context} />
              <LeaveButton context={context} />
            </div>
          </div>
        </Seats>
      </section>
      {(headStarts ? unlikely : asksInVain(room)) && (
        <p class="notice warning" role="status">
          {headStarts
            ? 'Endgames and head starts need a known win, and one is hardly ever found for this game. Another game will start sooner.'
            : EXPECT_RANDOM}
        </p>
      )}
      {room.noLine && (
        <p class="notice warning" role="alert">
          <b>The race hasn’t started.</b> Head starts need a known win, and none was found for{' '}
          {room.seed ? 'this deal. Choose another deal' : 'these rules. Start again'}, or play without head starts.
        </p>
      )}
      <div class="two-columns">
        <div class="stack">
          {room.race > 1 && <LastRace context={context} />}
          {choosing ? <SettingsEditor context={context} form={form} /> : <SettingsSummary room={room} />}
        </div>
        <div class="stack">
          {room.race > 1 && <Series room={room} you={context.you} />}
          <div class="panel">
            <Chat context={context} />
          </div>
        </div>
      </div>
    </>
  );
}
