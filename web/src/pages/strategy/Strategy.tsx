import { useTitle } from '../../ui/navigate';
import { Shell } from '../../ui/Shell';
import './strategy.css';

/** The figures are shares of deals won, from `go run ./internal/habits`. docs/learning.md has the whole table. */
const USUAL = 36.4;

const ADVICE: { title: string; text: string; bars: [label: string, percent: number][] }[] = [
  {
    title: 'Think before you draw',
    text: 'Each draw buries a card. First look for a chain of moves that frees a low card or empties a column. The bot that thinks its turn through wins four times as often.',
    bars: [
      ['Plans up to the next draw', USUAL],
      ['Looks a move or two ahead', 8.7],
    ],
  },
  {
    title: 'Play for the second pass',
    text: 'When the stock first runs out, the bot has only about 22 of the 104 cards home. That is no reason to give up: almost every win comes after the redeal.',
    bars: [
      ['Redeals', USUAL],
      ['Stops after one pass', 0.1],
    ],
  },
  {
    title: 'Keep an empty column empty',
    text: 'It lets you move a run, or dig for a card. Fill it for a reason, and not just because the waste has a card to spare. That habit costs half of all wins.',
    bars: [
      ['Fills it when it helps', USUAL],
      ['Always fills it from the waste', 18.7],
    ],
  },
  {
    title: 'Build from the waste freely',
    text: 'If you are about to draw and the waste’s card fits on a column, play it. Doing so every time costs nothing that we could measure.',
    bars: [
      ['Picks and chooses', USUAL],
      ['Always builds', 36.4],
    ],
  },
  {
    title: 'Let cards go home, unless you see why not',
    text: 'Keep a card back when you can see the card that needs to land on it: press Undo, and it stays. Otherwise don’t worry. Sending everything up at once costs only about one win in twenty.',
    bars: [
      ['Sometimes keeps a card back', USUAL],
      ['Sends every card up', 34.8],
    ],
  },
];

export function Strategy() {
  useTitle('How to win more');
  return (
    <Shell>
      <section class="banner felt">
        <div>
          <h1>How to win more</h1>
          <p>Five pieces of advice, each tried by our bots on the same 10,000 deals of Forty and Eight.</p>
        </div>
        <div class="row">
          <a class="button gold" href="/?play">
            Play alone
          </a>
          <a class="button" href="/learn">
            Take the guided game
          </a>
        </div>
      </section>
      <div class="strategy">
        {ADVICE.map(({ title, text, bars }) => (
          <section key={title} class="panel stack">
            <h2>{title}</h2>
            <p>{text}</p>
            <dl class="small">
              {bars.map(([label, percent]) => (
                <div key={label} style={{ '--share': `${(100 * percent) / 40}%` }}>
                  <dt>{label}</dt>
                  <dd class="numeric">wins {percent}%</dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
        <p class="muted small">
          The medium bot played every deal as it likes, and then again with one habit forced on it. The one that looks
          only a move or two ahead is the easy bot. Neither sees the face-down cards. The deals were shuffled at random,
          so some have no win, and each figure may be out by up to one point.
        </p>
      </div>
    </Shell>
  );
}
