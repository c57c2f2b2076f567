import type { Check, Glimpse, ShowView } from '../../../schemas/generated/types.ts';
import { send } from './api.ts';
import { type Child, h } from './dom.ts';

export const badge = ({ status, waiting_for }: Pick<Glimpse, 'status' | 'waiting_for'>): Child =>
  h(`span.badge.${status}`, {}, waiting_for?.replace('_', ' ') ?? status);

export const linkTo = ({ id, title }: Pick<Glimpse, 'id' | 'title'>): Child => h('a', { href: `#/loop/${id}` }, title);

export const loopRows = (
  loops: Glimpse[],
  noteOn = (loop: Glimpse): string => (loop.status === 'done' ? '' : loop.why),
): Child =>
  loops.length > 0 &&
  h(
    'ul.rows',
    {},
    loops.map((loop) => h('li', {}, badge(loop), h('div', {}, linkTo(loop), h('small', {}, noteOn(loop))))),
  );

const MARKS = { pass: '✓', review: '?', fail: '✗' };

export const checkList = (checks: Check[]): Child =>
  checks.length > 0 &&
  h(
    'ul.checks',
    {},
    checks.map(({ name, outcome, detail }) =>
      h(
        `li.${outcome}`,
        {},
        h('span', { role: 'img', 'aria-label': outcome }, MARKS[outcome]),
        h('div', {}, h('b', {}, name), ' ', detail),
      ),
    ),
  );

export const patch = (text: string): Child =>
  h(
    'pre',
    { tabindex: 0 },
    text
      .split('\n')
      .slice(0, 5000)
      .map((line) =>
        h(
          `span.${/^(\+\+\+|---|@@|diff |index )/.test(line) ? 'meta' : ({ '+': 'added', '-': 'removed' }[line.charAt(0)] ?? '')}`,
          {},
          `${line}\n`,
        ),
      ),
  );

/** What the owner can do about this loop now. An approval is named by its own id, so that only what was shown is approved. */
export function actions({ id, status, waiting_for, approval }: ShowView): Child {
  const field = (label: string): Child => h('input', { id: `text-${id}`, placeholder: label, 'aria-label': label });
  const button = (operation: string, label: string, target = id, isPrimary = false): Child => {
    const click = async (): Promise<void> => {
      const input = document.getElementById(`text-${id}`) as HTMLInputElement | null;
      if ((await send(`${operation}/${target}`, { text: input?.value }, `${label}: done.`)) && input) input.value = '';
    };
    return h(isPrimary ? 'button.primary' : 'button', { id: `${operation}-${target}`, type: 'button', click }, label);
  };
  const choices = (): Child => {
    if (status === 'uncertain') return [button('happened', 'It happened'), button('again', 'Do it again')];
    if (status === 'proposed') return [button('accept', 'Accept', id, true), button('reject', 'Reject')];
    if (status === 'failed' || status === 'cancelled')
      return [field('A note for the next attempt'), button('retry', 'Retry')];
    if (approval?.state === 'requested')
      return [
        button('approve', 'Approve', approval.id, true),
        button('reject', 'Reject', approval.id),
        field('With a reason, it tries again'),
      ];
    if (waiting_for === 'answer')
      return [field('Your answer'), button('answer', 'Answer', id, true), button('cancel', 'Cancel')];
    return [
      waiting_for && !['time', 'dependency', 'worker'].includes(waiting_for) && button('retry', 'Retry'),
      button('cancel', 'Cancel'),
    ];
  };
  return status !== 'done' && h('div.actions', {}, choices());
}
