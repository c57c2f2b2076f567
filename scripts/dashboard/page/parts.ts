/** The pieces that more than one page shows. */

import type { Check, Glimpse } from '../../../schemas/generated/types.ts';
import { type Child, h } from './dom.ts';
import { type Standing, statusWord } from './format.ts';

const CHECK_MARKS = { pass: '✓', review: '?', fail: '✗' };
const MAX_PATCH_LINES = 5000;

export const badge = (loop: Standing): Child => h(`span.badge.${loop.status}`, {}, statusWord(loop).replace('_', ' '));

export const linkTo = ({ id, title }: Pick<Glimpse, 'id' | 'title'>): Child => h('a', { href: `#/loop/${id}` }, title);

const reasonUnlessDone = ({ status, why }: Glimpse): string => (status === 'done' ? '' : why);

/** `noteOn` gives the small text under each title. */
export function loopRows(loops: Glimpse[], noteOn = reasonUnlessDone): Child {
  if (!loops.length) return null;
  const rows = loops.map((loop) => h('li', {}, badge(loop), h('div', {}, linkTo(loop), h('small', {}, noteOn(loop)))));
  return h('ul.rows', {}, rows);
}

/** A tick is only for a check that shows the request met. */
function checkRow({ name, outcome, detail, earns, excerpt }: Check): Child {
  const symbol = outcome === 'pass' && !earns ? '·' : CHECK_MARKS[outcome];
  const mark = h('span', { role: 'img', 'aria-label': outcome }, symbol);
  return h(`li.${outcome}`, {}, mark, h('div', {}, h('b', {}, name), ' ', detail, excerpt && patchBlock(excerpt)));
}

export const checkList = (checks: Check[]): Child => checks.length > 0 && h('ul.checks', {}, checks.map(checkRow));

function selectorForLine(line: string): string {
  if (/^(\+\+\+|---|@@|diff |index )/.test(line)) return 'span.meta';
  if (line.startsWith('+')) return 'span.added';
  if (line.startsWith('-')) return 'span.removed';
  return 'span';
}

/** Preformatted text, coloured as a patch. */
export function patchBlock(text: string): Child {
  const lines = text.split('\n').slice(0, MAX_PATCH_LINES);
  const spans = lines.map((line) => h(selectorForLine(line), {}, `${line}\n`));
  return h('pre', { tabindex: 0 }, spans);
}
