import { listGames } from '../../game/local/store';
import { guest } from '../../net/guest';
import { call } from '../../net/http';
import { getRoom } from '../../net/rooms';
import { visitedRooms } from '../../net/visitedRooms';
import type { Waiting as OnServer } from '../../protocol';
import { Icon } from '../../ui/Icon';
import { useLoad } from '../../ui/useLoad';
import { useRefresh } from '../../ui/useRefresh';
import { waitingItems } from './waitingItems';
import './waiting.css';

const refreshMs = 60_000;

/** Whatever can't be had is left out, since without a signal there is still a solo game to go on with. */
async function gather(you?: string) {
  const orNothing = () => undefined;
  const [server, ...rooms] = await Promise.all([
    you ? call<OnServer>('GET', '/api/me/waiting').catch(orNothing) : undefined,
    ...(you ? visitedRooms() : []).map((code) => getRoom(code).catch(orNothing)),
  ]);
  return waitingItems({ you, server, rooms: rooms.filter((room) => room !== undefined), games: listGames() });
}

/** What a returning player can go on with. */
export function Waiting() {
  const you = guest.value?.id;
  const loaded = useLoad(() => gather(you), '', you);
  useRefresh(loaded, refreshMs);
  const items = loaded.value;
  if (!items?.length) return null;
  return (
    <section class="home-waiting" aria-labelledby="home-waiting">
      <h2 id="home-waiting">Waiting for you</h2>
      <ul class="plain-list">
        {items.map(({ href, icon, title, detail }) => (
          <li key={href}>
            <a href={href}>
              <Icon name={icon} />
              <span>
                <bdi>{title}</bdi> <small class="muted">{detail}</small>
              </span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
