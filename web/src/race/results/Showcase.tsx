import type { ComponentChildren } from 'preact';
import './showcase.css';

interface Props {
  /** A podium or a picture, which stands beside the words, and between them and the actions on a phone. */
  art?: ComponentChildren;
  actions?: ComponentChildren;
  /** The reader's own result. */
  own?: ComponentChildren;
  label?: string;
  children: ComponentChildren;
}

/** The head of a page that has something to show. Its children are the headline and the lines around it. */
export function Showcase({ art, actions, own, label, children }: Props) {
  return (
    <section class="banner felt showcase" aria-label={label}>
      <div>{children}</div>
      <div class="showcase-art">{art}</div>
      {(own || actions) && (
        <div class="showcase-next">
          {own && <p class="own-result">{own}</p>}
          {actions}
        </div>
      )}
    </section>
  );
}

/** A showcase's headline and the line under it, which a screen reader says as they change. */
export function Announcement({ headline, detail }: { headline: string; detail?: string }) {
  return (
    <div role="status">
      <h1>{headline}</h1>
      <p>{detail}</p>
    </div>
  );
}
