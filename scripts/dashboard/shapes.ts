import type { CostView, LogView, ShowView, StatusView } from '../../schemas/generated/types.ts';

export interface Overview {
  status: StatusView;
  needs: ShowView[];
  cost: CostView;
  workspaces: string[];
}

export interface Detail {
  loop: ShowView;
  timeline: LogView;
}
