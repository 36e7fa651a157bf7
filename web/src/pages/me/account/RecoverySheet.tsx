import { render } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Icon } from '../../../ui/Icon';
import { copyFrom, QrCode, useOrigin } from '../../../ui/share';
import { toast } from '../../../ui/toast';
import { longDate } from './dates';
import { type Sheet, sheetText, signInAddress, warning } from './recoveryText';

/** A new code, with the ways of keeping it. While it shows, printing the page prints its sheet. */
export function RecoverySheet({ code, name, onDone }: { code: string; name: string; onDone: () => void }) {
  const sheet = { code, name, origin: useOrigin(), date: longDate(Date.now()) };
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => field.current?.focus(), []);
  useEffect(() => {
    const paper = document.body.appendChild(document.createElement('div'));
    paper.className = 'paper';
    document.documentElement.classList.add('prints-paper');
    render(<Paper {...sheet} />, paper);
    return () => {
      render(null, paper);
      paper.remove();
      document.documentElement.classList.remove('prints-paper');
    };
  }, [code, sheet.origin]);
  const copy = async () =>
    toast(field.current && (await copyFrom(field.current)) ? 'Copied.' : 'The code is selected: copy it from there.');
  return (
    <>
      <p>Print or save this now. It can’t be shown again.</p>
      <textarea ref={field} class="recovery-code" aria-label="Your recovery code" readOnly rows={2} value={code} />
      <p class="muted small">{warning}</p>
      <div class="row fill">
        <button type="button" class="button" onClick={() => print()}>
          Print
        </button>
        <a
          class="button"
          download="fortyrace-recovery-code.txt"
          href={`data:text/plain;charset=utf-8,${encodeURIComponent(sheetText(sheet))}`}
        >
          <Icon name="download" /> Save
        </a>
        <button type="button" class="button" onClick={copy}>
          <Icon name="copy" /> Copy
        </button>
        <button type="button" class="button primary" onClick={onDone}>
          I have kept it
        </button>
      </div>
    </>
  );
}

function Paper({ code, name, origin, date }: Sheet) {
  return (
    <>
      <h1>Fortyrace recovery code</h1>
      <p>
        For <bdi>{name}</bdi>, made on {date}.
      </p>
      <p class="recovery-code">{code}</p>
      <p>
        To get your games back on any device, enter it at <strong>{signInAddress(origin)}</strong>, or scan this:
      </p>
      <QrCode text={`${signInAddress(origin)}#recovery=${code}`} />
      <p>{warning}</p>
    </>
  );
}
