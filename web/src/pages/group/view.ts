import type { Club } from '../../protocol';

/** What each part of a group's page is handed. */
export interface View {
  club: Club;
  /** The invitation that the reader came with. */
  invite?: string;
  organises: boolean;
  reload: () => void;
}
