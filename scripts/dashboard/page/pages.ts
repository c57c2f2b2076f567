/** The pages, by their addresses. */

import type { FunctionComponent } from 'preact';
import { ConversationPage } from './conversation/index.tsx';
import { LoopPage } from './loop/index.tsx';
import { LoopsPage } from './loops/index.tsx';
import { MemoryPage } from './memory/index.tsx';
import { CostPage } from './overview/cost.tsx';
import { OverviewPage } from './overview/index.tsx';
import { NeedsPage } from './overview/needs.tsx';
import { NoticesPage } from './overview/notices.tsx';
import { SchedulesPage } from './schedules/index.tsx';
import type { PageProps } from './shared/router.ts';

export interface Page {
  /** A segment such as `:id` matches any text, and is passed in `params`. */
  path: string;
  title: string;
  component: FunctionComponent<PageProps>;
  isInMenu?: boolean;
}

export const PAGES: Page[] = [
  { path: '/', title: 'Overview', component: OverviewPage, isInMenu: true },
  { path: '/needs', title: 'Needs you', component: NeedsPage },
  { path: '/notices', title: 'Notices', component: NoticesPage },
  { path: '/cost', title: 'Cost', component: CostPage },

  { path: '/loops', title: 'All loops', component: LoopsPage, isInMenu: true },
  { path: '/conversation', title: 'Conversation', component: ConversationPage, isInMenu: true },
  { path: '/schedules', title: 'Schedules', component: SchedulesPage, isInMenu: true },
  { path: '/memory', title: 'Memory', component: MemoryPage, isInMenu: true },

  { path: '/loop/:id', title: 'Loop', component: LoopPage },
];
