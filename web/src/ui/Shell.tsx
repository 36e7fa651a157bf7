import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { guest } from '../net/guest';
import { address, useTitle } from './navigate';
import { messageOf } from './toast';
import './shell.css';

interface Props {
  width?: 'narrow' | 'wide' | 'one-card';
  children: ComponentChildren;
}

/** The site's header around a page. */
export function Shell({ width, children }: Props) {
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    // The link that led here is gone and has taken the focus with it, so the focus moves to the new page.
    const lost = document.activeElement === document.body && navigator.userActivation?.hasBeenActive;
    if (lost) main.current?.focus({ preventScroll: true });
  }, []);
  const link = (href: string) => ({
    href,
    'aria-current': address.value.pathname === href ? ('page' as const) : undefined,
  });
  return (
    <>
      <header class="site-header">
        <nav aria-label="Site">
          <a class="brand" href="/">
            Forty<span>race</span>
          </a>
          <a class="wide-only" href="/?play">
            Play alone
          </a>
          <a {...link('/daily')}>Daily</a>
          <a {...link('/rules')}>Rules</a>
          <a class="own-name" {...link('/me')}>
            {guest.value?.name ?? 'You'}
          </a>
        </nav>
      </header>
      <main ref={main} tabIndex={-1} class={`page ${width ?? ''}`}>
        {children}
      </main>
      {width !== 'wide' && (
        <footer class="site-footer">
          <a {...link('/privacy')}>Privacy</a>
        </footer>
      )}
    </>
  );
}

/** A page that shows a single message. Its children are buttons for what to do next. */
export function NoticePage({ title, text, children }: { title: string; text: string; children?: ComponentChildren }) {
  useTitle(title);
  return (
    <Shell width="one-card">
      <section class="panel stack">
        <h1>{title}</h1>
        <p role="alert">{text}</p>
        <div class="row">
          {children}
          <a class="button" href="/">
            Home page
          </a>
        </div>
      </section>
    </Shell>
  );
}

/** Stands in for what is still loading, or has failed to. */
export function Pending({ error, reload, text = 'Loading…' }: { error?: unknown; reload?: () => void; text?: string }) {
  if (!error) {
    return (
      <p class="waiting" role="status">
        {text}
      </p>
    );
  }
  return (
    <div class="notice warning row spread" role="alert">
      {messageOf(error)}
      <button type="button" class="button small" onClick={reload}>
        Try again
      </button>
    </div>
  );
}
