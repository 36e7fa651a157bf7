const roomLink =
  /\/r\/([a-z0-9]+)(\/watch|\/overlay|\/stage|\/races\/\d+(?:\/ghost\/[0-9a-f-]+|\/stage)?)?(\?view=[a-z]+)?/i;
const groupLink = /\/(?:daily\/groups\/\w+|g\/\w{16}\b(?:\/daily)?)(?:\?[\w=&-]*)?/i;
const challengeLink = /\/c\/[a-z2-7]{12}\b/i;

/**
 * The page that a typed room code or a pasted link leads to. Case, spaces, dashes and the rest of a chat message around
 * a link make no difference. A room's, a group's or a challenge's link may name any host, since a site can have many. Any other must
 * name one of `hosts`, so that another site's transfer code is never sent to this one.
 */
export function pathOfInvitation(typed: string, hosts: readonly string[] = []): string | undefined {
  const text = typed.normalize('NFKC').replace(/\p{Cf}/gu, '');
  const [, room, page = '', view = ''] = roomLink.exec(text) ?? [];
  if (room) return `/r/${room.toUpperCase()}${(page + view).toLowerCase()}`;
  const path = (groupLink.exec(text) ?? challengeLink.exec(text))?.[0].toLowerCase() ?? pathAt(hosts, text);
  if (path) return path;
  const code = text.replace(/[\s\p{Pd}\p{Pi}\p{Pf}−#.,!"'`]/gu, '');
  return /^[a-z0-9]{1,32}$/i.test(code) ? `/r/${code.toUpperCase()}` : undefined;
}

/** What follows the host in the first link to one of `hosts`. It is in lower case, which every page accepts. */
function pathAt(hosts: readonly string[], text: string): string | undefined {
  for (const word of text.toLowerCase().split(/[\s()<>"'`\p{Pi}\p{Pf}]+/u)) {
    const link = word.replace(/^.*?https?:\/\//, '').replace(/[.,;:!?]+$/, '');
    // One slash leads to a page of this site, and two would name another.
    const [, host = '', rest = ''] = /^([^/?#]*)[/\\]*(.*)/.exec(link) ?? [];
    if (hosts.includes(host)) return `/${rest}`;
  }
  return undefined;
}
