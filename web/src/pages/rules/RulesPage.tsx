import { useState } from 'preact/hooks';
import { RulesText } from '../../game/screen/RulesText';
import { Variants } from '../../protocol';
import { USUAL_VARIANT } from '../../rules/variant';
import { gameGroups, tenthsOf } from '../../rules/winRates';
import { GameOptions } from '../../ui/GameOptions';
import { address, useTitle } from '../../ui/navigate';
import { Shell } from '../../ui/Shell';
import './rules.css';

const BUILDS = { suit: 'suit', alternate: 'alternate colours', any: 'any suit' };

const winnable = (id: string) => (tenthsOf(id) > 0 ? `${10 * tenthsOf(id)}%+` : 'few found');

export function RulesPage() {
  useTitle('Rules');
  const [id, setId] = useState(address.peek().searchParams.get('variant'));
  const shown = Variants.find((variant) => variant.id === id) ?? USUAL_VARIANT;
  return (
    <Shell>
      <section class="banner felt">
        <div>
          <h1>How to play</h1>
          <p>
            Learn by playing <a href="/learn">a guided game</a>, or read <a href="/strategy">how to win more</a>.
          </p>
        </div>
        <div class="input-row rules-choice">
          <select aria-label="Variant" value={shown.id} onChange={(event) => setId(event.currentTarget.value)}>
            <GameOptions />
          </select>
          <a class="button primary" href={`/?play&variant=${shown.id}`}>
            Play
          </a>
        </div>
      </section>
      <div class="two-columns">
        <div class="stack">
          <div class="panel stack">
            <RulesText rules={shown.rules} />
          </div>
          <section class="panel stack">
            <h2>The family</h2>
            <table class="data-table small rules-family">
              <thead>
                <tr>
                  <th>Variant</th>
                  <th>Can be won</th>
                  <th>Decks</th>
                  <th>Layout</th>
                  <th>Passes</th>
                  <th>Build by</th>
                </tr>
              </thead>
              {gameGroups().map(([heading, games]) => (
                <tbody key={heading}>
                  <tr>
                    <th scope="rowgroup" colSpan={6} class="muted">
                      {heading}
                    </th>
                  </tr>
                  {games.map(({ id, name, rules }) => (
                    <tr key={id}>
                      <th scope="row">{name}</th>
                      <td>{winnable(id)}</td>
                      <td>{rules.decks}</td>
                      <td>
                        {rules.columns}×{rules.rows}
                      </td>
                      <td>{rules.passes}</td>
                      <td>
                        {BUILDS[rules.build]}
                        {rules.takeback && ', with take back'}
                      </td>
                    </tr>
                  ))}
                </tbody>
              ))}
            </table>
            <p class="muted small">
              We counted the deals that the computer wins when it is shown the order of the stock. More may have a win,
              but nobody who plays without peeking should expect to win as many.
            </p>
          </section>
        </div>
        <section class="panel stack">
          <h2>Racing</h2>
          <p>
            Everyone plays the same deal against the same clock. You are placed by the most cards that you ever had
            home, and then by who got there first, so undoing costs no place and an unfinished game still counts.
          </p>
          <h2>Deal numbers</h2>
          <p>
            A number always gives the same deal here: <a href="/?12345">/?12345</a> plays deal 12345, and the address of
            any solo game can be sent to a friend. Other sites shuffle in their own ways, so their numbers give other
            deals.
          </p>
          <p class="muted small">
            The court cards and pips are by Adrian Kennard (CC0). The indices are set in Roboto Slab (Apache 2.0), and
            the headings in Fraunces (SIL Open Font License).
          </p>
        </section>
      </div>
    </Shell>
  );
}
