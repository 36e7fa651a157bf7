import type { Night } from '../../protocol';
import { Podium } from '../results/Podium';
import { Announcement, Showcase } from '../results/Showcase';
import { finishersByPoints } from '../results/steps';
import { outcome } from './text';

/** The head of a night that is over. */
export function Champion({ night, you }: { night: Night; you?: string }) {
  const { headline, detail } = outcome(night, you);
  return (
    <Showcase art={<Podium finishers={finishersByPoints(night.table)} you={you} />}>
      <p>
        <bdi>{night.name}</bdi>
      </p>
      <Announcement headline={headline} detail={detail} />
    </Showcase>
  );
}
