// This runs before the app, as a script of its own that any browser can read. Where the app would fail part of the way
// into a game, it takes the app's place, so that no seat is taken and no daily attempt is spent.

/** The oldest versions in words, which the bundler fills in. */
declare var OLDEST_BROWSERS: string;

// These are the newest things that the app can't do without.
if (
  !(
    'HTMLDialogElement' in self &&
    'reportError' in self &&
    'findLast' in Array.prototype &&
    CSS.supports('height', '1dvh')
  )
) {
  document.body.innerHTML = `<main class="page narrow"><section class="panel stack">
<h1>This browser is too old</h1>
<p role="alert">Fortyrace needs at least ${OLDEST_BROWSERS}. On an iPhone or iPad, that comes with an update of the system.</p>
<p>Update this browser, or open the same link in another. No game has been started.</p>
</section></main>`;
}
