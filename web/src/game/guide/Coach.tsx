import { useEffect, useState } from 'preact/hooks';
import type { GuidedSeat } from './guidedSeat';
import { instruction, STEPS, TOPICS } from './lesson';

/** Says what to do next, and why. It has a place of its own, so it never covers a card. */
export function Coach({ seat }: { seat: GuidedSeat }) {
  // A screen reader says only what arrives after its live region.
  const [live, setLive] = useState(false);
  useEffect(() => setLive(true), []);
  const [game, step, strays] = [seat.game.value, seat.step.value, seat.strays.value];
  const playing = live && seat.playing.value;
  const next = playing && game && step.move && instruction(game.position, step.move);
  return (
    <section class="guide-coach" aria-label="Guide">
      <progress aria-label="Progress" max={STEPS.length + 1} value={game?.steps.length} />
      <div aria-live="polite" aria-atomic="true">
        {playing && (
          <>
            <h2>
              {TOPICS[step.topic]}{' '}
              <small class="muted">
                {step.topic + 1} of {TOPICS.length}
              </small>
            </h2>
            <p>{step.why}</p>
          </>
        )}
        {next && (
          <p key={strays} class={strays ? 'guide-next strayed' : 'guide-next'}>
            {strays > 0 && 'Not that one yet. '}
            {next.words} {step === STEPS[0] && 'Tap it, or drag it. '}
            <span class="guide-keys">
              Keys: <kbd>{next.keys[0]}</kbd> {next.keys[1] && <kbd>{next.keys[1]}</kbd>}
            </span>
          </p>
        )}
        {live && game?.best === seat.link.room.value?.goal && (
          <>
            <h2>Every card is home</h2>
            <p>Build down in suit to free the low cards, guard your empty columns, and use both passes.</p>
          </>
        )}
      </div>
      {seat.link.status.value === 'replaced' && (
        <p class="row">
          This game is open in another tab.
          <button type="button" class="button primary small" onClick={() => seat.link.reconnect()}>
            Play here
          </button>
        </p>
      )}
    </section>
  );
}
