/** The JSON that the server sends and the page reads. The page is built without Node's types, so this imports none. */

import type { CostView, ShowView, StatusView } from '../../schemas/generated/types.ts';

export interface Overview {
  status: StatusView;
  /** The loops that wait for the owner. */
  needs: ShowView[];
  cost: CostView;
  workspaces: string[];
}

export interface HomeSettings {
  /** The owner's time zone, or else that of the machine that serves the page. */
  zone: string;
  workspaces: string[];
  agents: string[];
}
