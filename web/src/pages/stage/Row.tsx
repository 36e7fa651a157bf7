import { useMemo } from 'preact/hooks';
import { Name } from '../../race/Name';
import { Token } from '../../race/Racer';
import { Icon, type IconName } from '../../ui/Icon';

export interface RowProps {
  place?: number;
  label: string;
  colour: string;
  /** How far the bar behind the name reaches, from 0 to 1. */
  share?: number;
  score?: number;
  note?: string;
  /** A sign after the name, and what it means. */
  icon?: IconName;
  meaning?: string;
  /** "lit" is for a racer whose board is on show, and "away" for someone who is offline or has stopped. */
  state?: 'lit' | 'away';
}

/** One name in a FittedList: a guest in the lobby, a lane of the track, or a line of a table. */
export function Row({ place, label, colour, share, score, note, icon, meaning, state }: RowProps) {
  // Of a hundred lanes, only a few change in a frame.
  return useMemo(
    () => (
      <li>
        <div class="stage-row" data-state={state} style={{ '--racer': colour }}>
          {share !== undefined && <i style={{ '--share': Math.min(1, share) }} />}
          {share !== undefined ? (
            <span class="stage-place numeric" data-place={place}>
              {place ?? '–'}
            </span>
          ) : (
            <Token label={label} colour={colour} />
          )}
          <Name label={label} />
          {icon && (
            <span class="stage-sign" role="img" aria-label={meaning}>
              <Icon name={icon} />
            </span>
          )}
          {note && <small class="numeric">{note}</small>}
          {score !== undefined && <b class="numeric">{score}</b>}
        </div>
      </li>
    ),
    [place, label, colour, share, score, note, icon, meaning, state],
  );
}
