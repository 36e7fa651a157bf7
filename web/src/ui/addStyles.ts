/**
 * Adds a lazy page's styles, for which the bundler writes the call. They go into the site's own sheet, as the content
 * security policy allows no other, and before its last rule, which is style/contrast.css and must win.
 */
export function addStyles(css: string): void {
  const sheet = document.querySelector<HTMLLinkElement>('link[rel="stylesheet"][href^="/static/"]')?.sheet;
  sheet?.insertRule(`@media all{${css}}`, sheet.cssRules.length - 1);
}
