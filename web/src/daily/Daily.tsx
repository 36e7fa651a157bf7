import { Notice } from '../ui/Shell';

export function Daily() {
  return <Notice title="Daily deal" text="This server has no daily deal yet." />;
}
