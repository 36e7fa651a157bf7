import type { ComponentChildren } from 'preact';
import type { Server, Summary } from '../../protocol';
import { raceAddress } from '../../race/results/kept';
import { clockTime } from '../../ui/format';
import { variantName } from './filter';
import { decimal, NONE, whole, winRate } from './numbers';

/** The four figures that matter most, each with its companion. */
export function Headline({ summary, server }: { summary: Summary; server: Server }) {
  const { won, played, streak, bestStreak, averageHome, bestHome, times, cleared, helped } = summary.total;
  const best = times && clockTime(times.bestMs);
  const withoutTime = cleared ? 'Clear a deal without help' : 'Clear a deal to set one';
  return (
    <dl class="me-figures">
      <Figure name="Win rate" value={`${winRate(summary.total)}%`}>
        {whole(won)} won of {whole(played)}
      </Figure>
      <Figure name="Wins in a row" value={whole(streak)}>
        Best streak {whole(bestStreak)}
      </Figure>
      <Figure name="Average home" value={decimal(averageHome)}>
        {bestHome > 0 && `Best ${bestHome}${helped ? ' without help' : ''}`}
      </Figure>
      <Figure
        name="Best time"
        value={
          times?.code ? (
            <a href={raceAddress({ watchCode: times.code, race: times.race ?? 1 })}>{best}</a>
          ) : (
            (best ?? NONE)
          )
        }
      >
        {times && summary.variants.length > 1 && <p>{variantName(server, times.variant)}</p>}
        {times ? `Median ${clockTime(times.medianMs)}` : withoutTime}
      </Figure>
    </dl>
  );
}

function Figure({ name, value, children }: { name: string; value: ComponentChildren; children: ComponentChildren }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd class="me-figure">{value}</dd>
      <dd>{children}</dd>
    </div>
  );
}
