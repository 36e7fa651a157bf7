import { useRef } from 'preact/hooks';
import type { DailyEntry } from '../../protocol';
import { Icon } from '../../ui/Icon';
import { copyFrom, useOrigin } from '../../ui/share';
import { toast } from '../../ui/toast';
import { dayAddress } from './api';
import { shareText } from './shareText';
import type { Day } from './useDay';

export function ShareResult({ day, result, streak }: { day: Day; result: DailyEntry; streak: number }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const text = shareText(day, result, streak, useOrigin() + dayAddress(day.choice));
  const copy = async () => {
    // The text shows what was copied, and on plain HTTP must be in sight to be selected.
    field.current?.closest('details')?.setAttribute('open', '');
    const copied = field.current && (await copyFrom(field.current));
    toast(copied ? 'Copied. Paste it into any chat.' : 'Your result is selected: copy it from there.');
  };
  // Closing the share sheet rejects, and is no failure.
  const share = () => navigator.share({ text }).catch(() => {});
  return (
    <>
      <div class="row">
        <button type="button" class="button primary" onClick={copy}>
          <Icon name="copy" /> Copy result
        </button>
        {'share' in navigator && (
          <button type="button" class="button" onClick={share}>
            <Icon name="share" /> Share
          </button>
        )}
      </div>
      <details class="fold small">
        <summary>What you share gives nothing away</summary>
        <textarea ref={field} class="daily-share" aria-label="Your result" rows={5} readOnly value={text} />
      </details>
    </>
  );
}
