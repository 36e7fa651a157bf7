/** What the page's words mean. The time zone is the one that the server counted the months in. */
export function Definitions({ timeZone }: { timeZone: string }) {
  return (
    <details class="panel me-definitions">
      <summary>How these are counted</summary>
      <dl>
        <dt>What counts</dt>
        <dd>
          Every finished game in which you made a move. Practice, which includes a game that you carried on, is listed
          but not counted.
        </dd>
        <dt>A win</dt>
        <dd>
          In a race, first place against a person or a bot, with a card home, even if nobody clears the deal. Alone and
          in the daily, clearing the deal.
        </dd>
        <dt>A streak</dt>
        <dd>
          Wins in a row among the games that you are looking at. The <a href="/daily">daily</a> has a streak of its own,
          which counts days in a row.
        </dd>
        <dt>Cards home and times</dt>
        <dd>
          A game’s cards home are the most that you had. Times are those of the deals that you cleared, and half of them
          were quicker than the median.
        </dd>
        <dt>Help</dt>
        <dd>
          A hint, “Can I still win?”, or a head start, as in an endgame. Such a game counts in your win rate, but sets
          no best or median. Winning it adds nothing to a streak, and losing it still ends one. A head start also keeps
          it out of your average.
        </dd>
        <dt>Head to head</dt>
        <dd>Who had the better place, in every race in which you both moved and one of you got a card home.</dd>
        <dt>Months</dt>
        <dd>A game belongs to the month in which it ended, in the time zone {timeZone.replaceAll('_', ' ')}.</dd>
      </dl>
    </details>
  );
}
