import { useState } from 'preact/hooks';
import type { Replay } from '../../protocol';
import { clockTime } from '../../ui/format';
import { useSize } from '../../ui/useSize';
import { curveOf, lengthOf, ticks } from '../curves';
import { colourOf, nameOf, neutralColour, Racer } from '../Racer';

const height = 240;
const margin = { left: 32, right: 18, top: 10, bottom: 24 };
const timeSteps = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200].map((seconds) => seconds * 1000);
/** Beyond the first few and the reader, lines are thin and unnamed. */
const named = 8;

interface Props {
  replay: Replay;
  you?: string;
  /** A moment to point out. */
  mark?: { ms: number; home: number; label: string };
}

export function Chart({ replay, you, mark }: Props) {
  // The chart takes its box's shape, so its text keeps its size on a phone, and grows with a taller box.
  const [frame, box] = useSize<SVGSVGElement>();
  const width = box.height ? Math.max(200, (box.width * height) / box.height) : 600;
  const [picked, setPicked] = useState('');
  const lines = linesOf(replay, you);
  const end = Math.max(1000, lengthOf(replay), ...lines.map(({ points }) => points.at(-1)?.[0] ?? 0));
  const counts = lines.map(({ points }) => points.map(([, home]) => home));
  const bottom = Math.min(replay.room.goal, ...counts.map((homes) => Math.min(...homes)));
  const span = Math.max(4, ...counts.map((homes) => Math.max(...homes) - bottom));
  const x = (ms: number) => Math.round(margin.left + (ms / end) * (width - margin.left - margin.right));
  const y = (home: number) =>
    Math.round(height - margin.bottom - ((home - bottom) / span) * (height - margin.top - margin.bottom));
  return (
    <div class="chart">
      <svg
        ref={frame}
        viewBox={`0 0 ${width} ${height}`}
        role="img"
        aria-label="Each player’s cards home over time. The standings have the final counts."
      >
        {ticks(span, [1, 2, 5, 10, 26, 52], 5)
          .map((above) => bottom + above)
          .map((home) => (
            <g key={home}>
              <line x1={x(0)} x2={x(end)} y1={y(home)} y2={y(home)} />
              <text x={x(0) - 7} y={y(home) + 4} text-anchor="end">
                {home}
              </text>
            </g>
          ))}
        {ticks(end, timeSteps, width / 80).map((ms) => (
          <text key={ms} x={x(ms)} y={height - 5} text-anchor="middle">
            {clockTime(ms)}
          </text>
        ))}
        <g class="chart-lines">
          {[...lines].reverse().map(({ id, points, colour, minor, ghost }) => (
            <path
              key={id}
              class={`${(picked ? picked !== id : minor) ? 'minor' : ''} ${ghost ? 'ghostly' : ''}`}
              style={{ '--racer': colour }}
              d={`M${x(0)} ${y(points[0]?.[1] ?? 0)}${points.map(([ms, home]) => `H${x(ms)}V${y(home)}`).join('')}H${x(end)}`}
            />
          ))}
        </g>
        {mark && (
          <g class="chart-mark" transform={`translate(${x(mark.ms)})`}>
            <line y1={margin.top} y2={y(bottom)} />
            <circle cy={y(mark.home)} r={6} />
            <text x={mark.ms > end / 2 ? -6 : 6} y={margin.top + 14} text-anchor={mark.ms > end / 2 ? 'end' : 'start'}>
              {mark.label}
            </text>
          </g>
        )}
      </svg>
      <div class="row">
        {lines
          .filter(({ minor }) => !minor)
          .map(({ id, label, colour }) => (
            <button
              key={id}
              type="button"
              class="button small quiet"
              aria-pressed={picked === id}
              onClick={() => setPicked(picked === id ? '' : id)}
            >
              <Racer label={label} colour={colour} />
            </button>
          ))}
      </div>
    </div>
  );
}

function linesOf({ room, games }: Replay, you?: string) {
  const players = (room.standings ?? []).map((standing, i) => ({
    id: standing.player,
    label: nameOf(standing),
    colour: colourOf(room, standing.player),
    points: curveOf(games[i]?.turns ?? [], standing.startHome),
    minor: i >= named && standing.player !== you,
    ghost: false,
  }));
  const ghosts = (room.ghosts ?? []).map(({ name, marks }, i) => ({
    id: `ghost-${i}`,
    label: `${name} (ghost)`,
    colour: neutralColour,
    points: curveOf(
      marks.map((ms, before) => ({ ms, home: before + 1 })),
      room.settings.startHome,
    ),
    minor: false,
    ghost: true,
  }));
  return [...players, ...ghosts];
}
