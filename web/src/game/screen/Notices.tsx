import { type Signal, signal, useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { Table } from '../../board/table';
import type { Game } from '../../rules/game';
import { pilesOf } from '../../rules/move';
import { isStuck } from '../../rules/stuck';
import { clockTime } from '../../ui/format';
import { useNow } from '../../ui/useNow';
import type { Seat } from '../seat';
import { welcomed } from '../welcomed';
import { actionsOf, type Controls, perform } from './actions';
import { useClearSpot } from './useClearSpot';

const warnedOfStorage = signal(false);

function Notice({ children, onClose }: { children: ComponentChildren; onClose?: () => void }) {
  return (
    <div class="play-notice">
      {children}
      {onClose && (
        <button type="button" class="button quiet small" aria-label="Dismiss" onClick={onClose}>
          ✕
        </button>
      )}
    </div>
  );
}

function FirstTime({ seat }: { seat: Seat }) {
  const close = () => {
    welcomed.value = true;
  };
  useEffect(() => seat.on(({ kind }) => kind === 'played' && close()), [seat]);
  const build = { suit: 'in suit', alternate: 'in alternate colours', any: 'in any suit' }[
    seat.rules.value?.build ?? 'suit'
  ];
  return (
    <Notice onClose={close}>
      <p>
        <b>Send every card home, ace to king.</b> Build columns down {build}. Tap or drag a card to move it, and tap the
        red stock to draw.
      </p>
    </Notice>
  );
}

function HeadStarted({ controls: { seat, open }, onClose }: { controls: Controls; onClose: () => void }) {
  return (
    <Notice onClose={onClose}>
      <p>
        <b>You start with {seat.me.value?.startHome} cards home.</b> The moves so far are final.
      </p>
      <button type="button" class="button small" onClick={() => open('seen')}>
        Cards seen
      </button>
    </Notice>
  );
}

function Idle({ seat, until }: { seat: Seat; until: number }) {
  const left = until - useNow(seat.link);
  return (
    <Notice>
      <p>
        Still there? Make a move, or your race ends<span aria-hidden="true"> in {clockTime(left)}</span>.
      </p>
    </Notice>
  );
}

function Stuck({ controls, onClose }: { controls: Controls; onClose: () => void }) {
  const offers = actionsOf(controls).filter(({ icon, refusal }) => !refusal && ['undo', 'deal', 'flag'].includes(icon));
  return (
    <Notice onClose={onClose}>
      <p>
        <b>No useful move is left.</b>
      </p>
      {offers.map((action) => (
        <button key={action.icon} type="button" class="button small" onClick={() => perform(action)}>
          {action.label}
        </button>
      ))}
    </Notice>
  );
}

/** The few words that float over the table, the most pressing first. */
export function Notices({ controls, table }: { controls: Controls; table: Signal<Table | undefined> }) {
  const { seat, advisor, local } = controls;
  const [game, rules, playing] = [seat.game.value, seat.rules.value, seat.playing.value];
  const dismissed = useSignal<Game | undefined>(undefined);
  const stuck = useMemo(() => !!game && !!rules && isStuck(rules, game.position), [game, rules]);
  const advice = advisor.current.value;
  const idleUntil = seat.me.value?.idleUntil;
  const holder = useRef<HTMLDivElement>(null);
  useClearSpot(holder, table.value, advice?.move ? pilesOf(advice.move) : []);
  const pick = () => {
    if (seat.link.status.value === 'replaced') {
      return (
        <Notice>
          <p>This game is open in another tab or on another device.</p>
          <button type="button" class="button primary small" onClick={() => seat.link.reconnect()}>
            Play here
          </button>
        </Notice>
      );
    }
    if (!playing) return null;
    // Offline, the time left isn't known: it stands still if it is the server that is away.
    if (idleUntil && seat.link.status.value === 'online') return <Idle seat={seat} until={idleUntil} />;
    if (advice) {
      return (
        <Notice onClose={() => advisor.dismiss()}>
          <p>{advice.text}</p>
        </Notice>
      );
    }
    if (stuck && dismissed.value !== game)
      return <Stuck controls={controls} onClose={() => (dismissed.value = game)} />;
    if (local && !local.kept.value && !warnedOfStorage.value) {
      return (
        <Notice onClose={() => (warnedOfStorage.value = true)}>
          <p>
            <b>This game isn’t being saved,</b> because the browser’s storage is full or blocked. You can play on, but
            don’t reload or close the page.
          </p>
        </Notice>
      );
    }
    if (game && seat.headStart.value && !seat.begun && !dismissed.value) {
      return <HeadStarted controls={controls} onClose={() => (dismissed.value = game)} />;
    }
    return !welcomed.value && <FirstTime seat={seat} />;
  };
  return (
    <div ref={holder} class="play-notices" aria-live="polite">
      {pick()}
    </div>
  );
}
