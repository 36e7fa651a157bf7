/** Whether the browser keeps a cookie that the page sets. It leaves none behind. */
export function keepsCookies(): boolean {
  const probe = 'fortyrace.probe=1';
  const set = (seconds: number) => {
    // biome-ignore lint/suspicious/noDocumentCookie: plain-HTTP pages have no cookieStore.
    document.cookie = `${probe}; Path=/; SameSite=Lax; Max-Age=${seconds}`;
  };
  try {
    set(60);
    const kept = document.cookie.includes(probe);
    set(0);
    return kept;
  } catch {
    return false; // A sandboxed frame throws.
  }
}
