/** The route that searches the loops. */

import { oneLine } from '../../../agents/api/basics.ts';
import { FILTER_NAMES, type Filters, GRADES, STATUSES, search } from '../../../agents/api/views.ts';
import type { LoopSummary } from '../../../schemas/index.ts';
import type { ApiRequest } from '../route.ts';
import type { ListedLoop, PageOfLoops } from './shapes.ts';

const PAGE_SIZE = 50;
const LONGEST_REASON = 200;

export function listedLoopOf(loop: LoopSummary): ListedLoop {
  const { id, title, status, waiting_for, phase, interrupted, grade, executor, workspace, parent } = loop;
  const { moved_at, cost_usd } = loop;
  const why = oneLine(loop.why, LONGEST_REASON);
  const standing = { status, waiting_for, phase, interrupted, grade, why };
  return { id, title, ...standing, executor, workspace, parent, moved_at, cost_usd };
}

export function searchLoops({ runtime, query }: ApiRequest): PageOfLoops {
  const filters: Filters = Object.fromEntries(FILTER_NAMES.map((name) => [name, query.get(name) || undefined]));
  const findPage = (page: number) => search(runtime, { ...filters, offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE });
  const wanted = Math.max(1, Math.floor(Number(query.get('page'))) || 1);
  const found = findPage(wanted);
  const pages = Math.max(1, Math.ceil(found.total / PAGE_SIZE));
  const { loops, total, parents, since, until, choices } = wanted > pages ? findPage(pages) : found;
  return {
    loops: loops.map((loop) => ({ ...listedLoopOf(loop), is_parent: parents.has(loop.id) })),
    total,
    parents: parents.size,
    page: Math.min(wanted, pages),
    pages,
    since,
    until,
    choices: { status: STATUSES, grade: GRADES, ...choices },
  };
}
