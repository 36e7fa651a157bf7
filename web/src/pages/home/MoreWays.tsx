import { Icon, type IconName } from '../../ui/Icon';
import { JoinBox } from './JoinBox';
import { PublicRooms } from './PublicRooms';
import './moreWays.css';

/** What the home page offers beneath the felt. */
export function MoreWays() {
  return (
    <>
      <JoinBox />
      <nav class="home-cards" aria-label="More ways to play">
        <LinkCard
          href="/daily"
          rank="A"
          icon="calendar"
          title="Daily deal"
          text="One deal for everyone, and one attempt."
        />
        <LinkCard
          href="/c/new"
          rank="K"
          icon="ghost"
          title="Challenge a friend"
          text="The same deal, each when you can."
        />
        <LinkCard href="/nights/new" rank="Q" icon="crown" title="Match night" text="A few rounds, and a champion." />
        <LinkCard href="/g" rank="J" icon="people" title="Groups" text="Tables and seasons of your own." />
        <LinkCard
          href="/learn"
          rank="10"
          icon="rules"
          title="New to the game?"
          text="Win a guided game in three minutes."
        />
      </nav>
      <PublicRooms />
    </>
  );
}

function LinkCard({
  href,
  rank,
  icon,
  title,
  text,
}: Record<'href' | 'rank' | 'title' | 'text', string> & { icon: IconName }) {
  return (
    <a href={href}>
      <i data-rank={rank} aria-hidden="true" />
      <Icon name={icon} />
      <h2>{title}</h2>
      <p class="muted small">{text}</p>
    </a>
  );
}
