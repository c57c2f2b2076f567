/** How a patch looks on a terminal. */

import { revealInvisible } from '../../schemas/invisible.ts';
import { paint, type Style } from './terminal.ts';

const STYLES_IN_HUNK: Record<string, Style> = { '+': 'green', '-': 'red' };

/** A line that starts with `---` or `+++` is a header only before its file's first hunk. */
export function renderPatch(patch: string): string {
  let isInHunk = false;
  const painted: string[] = [];
  for (const line of revealInvisible(patch).split('\n')) {
    if (line.startsWith('diff ')) isInHunk = false;
    if (line.startsWith('@@')) isInHunk = true;
    const inHunk = line.startsWith('@@') ? 'cyan' : STYLES_IN_HUNK[line.charAt(0)];
    const style = isInHunk ? inHunk : 'bold';
    painted.push(style ? paint(style, line) : line);
  }
  return painted.join('\n');
}
