import type { ComponentChildren } from 'preact';
import type { Night } from '../../protocol';
import { Icon } from '../../ui/Icon';
import { outcome } from './text';
import './night.css';

/** The headline of a night that is over. Its children are the actions. */
export function Champion({ night, you, children }: { night: Night; you?: string; children?: ComponentChildren }) {
  const { headline, detail } = outcome(night, you);
  return (
    <section class="banner felt">
      <div role="status">
        <p>
          <bdi>{night.name}</bdi>
        </p>
        <h1 class="champion">
          {night.table.length > 0 && <Icon name="crown" />} {headline}
        </h1>
        <p>{detail}</p>
      </div>
      {children && (
        <div class="banner-actions">
          <div class="row">{children}</div>
        </div>
      )}
    </section>
  );
}
