import type { BotMark } from '../../protocol';
import { clockTime } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import type { Day } from './useDay';

const names = { easy: 'Easy bot', medium: 'Medium bot', hard: 'Hard bot' };

/** What the bots reached on the day's deal. They are marks to beat, and have no place on the leaderboard. */
export function BotMarks({ day: { botMarks, you, goal } }: { day: Day }) {
  if (!botMarks) return null;
  const beaten = ({ home, elapsedMs }: BotMark) => you && (you.home - home || elapsedMs - you.elapsedMs) > 0;
  return (
    <section class="panel stack" aria-labelledby="bot-marks">
      <h2 id="bot-marks">Marks to beat</h2>
      <ul class="plain-list daily-marks">
        {botMarks.map((mark) => (
          <li key={mark.bot}>
            <span class="muted small">{names[mark.bot]}</span>
            <b>{mark.home === goal ? 'Cleared' : `${mark.home} home`}</b>
            {mark.home > 0 && <span class="small numeric">in {clockTime(mark.elapsedMs)}</span>}
            {beaten(mark) && (
              <span class="badge good">
                <Icon name="check" /> Beaten
              </span>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
