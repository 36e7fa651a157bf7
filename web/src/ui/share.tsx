import { useId, useRef, useState } from 'preact/hooks';
import { serverInfo } from '../net/http';
import { Icon } from './Icon';
import { lazy } from './lazy';
import { toast } from './toast';
import { useLoad } from './useLoad';
import './share.css';

export const QrCode = lazy(async () => (await import('./QrCode')).QrCode);

/** The origin for links that others open: a host on localhost hands out the network address. */
export function useOrigin(): string {
  return useLoad(serverInfo).value?.inviteUrl?.replace(/\/$/, '') ?? location.origin;
}

/** Copies a field's text. Plain-HTTP pages have no clipboard API, so there the selection is copied. */
export async function copyFrom(field: HTMLInputElement | HTMLTextAreaElement): Promise<boolean> {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand('copy');
  }
}

/** A link to hand to others, with Copy and, where the device has it, Share. */
export function ShareLink({ label, url }: { label: string; url: string }) {
  const field = useRef<HTMLInputElement>(null);
  const id = useId();
  const [copied, setCopied] = useState(false);
  const copy = async () => {
    if (!field.current || !(await copyFrom(field.current))) return toast('The link is selected: copy it from there.');
    setCopied(true);
    setTimeout(() => setCopied(false), 2500);
  };
  // Closing the share sheet rejects, and is no failure.
  const share = () => navigator.share({ url }).catch(() => {});
  return (
    <div class="field share-link">
      <span>
        <label for={id}>{label}</label>
      </span>
      <div class="input-row">
        <input id={id} ref={field} readOnly value={url} onFocus={(event) => event.currentTarget.select()} />
        <button type="button" class="button" aria-live="polite" onClick={copy}>
          <Icon name={copied ? 'check' : 'copy'} />
          {copied ? 'Copied' : 'Copy'}
        </button>
        {'share' in navigator && (
          <button type="button" class="button" aria-label="Share" onClick={share}>
            <Icon name="share" />
          </button>
        )}
      </div>
    </div>
  );
}
