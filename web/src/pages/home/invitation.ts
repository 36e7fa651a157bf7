/**
 * The page that a typed room code or a pasted link leads to. Case, spaces,
 * dashes and the rest of a chat message around a link make no difference.
 */
export function pathOfInvitation(typed: string): string | undefined {
  const text = typed.normalize('NFKC').replace(/\p{Cf}/gu, '');
  const link = /\/r\/([a-z0-9]+)(\/watch|\/overlay|\/races\/\d+(?:\/ghost\/[0-9a-f-]+)?)?/i.exec(text);
  if (link) return `/r/${link[1]?.toUpperCase()}${link[2]?.toLowerCase() ?? ''}`;
  const code = text.replace(/[\s\p{Pd}\p{Pi}\p{Pf}−#.,!"'`]/gu, '');
  return /^[a-z0-9]{1,32}$/i.test(code) ? `/r/${code.toUpperCase()}` : undefined;
}
