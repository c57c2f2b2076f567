/** Text drawn so that none of it is hidden. */

import './visible.css';
import type { ComponentChildren, VNode } from 'preact';
import { splitAtInvisible } from '../../../../schemas/invisible.ts';

const CARRIAGE_RETURN = 'U+000D';

function drawInvisible(code: string): VNode {
  const isReturn = code === CARRIAGE_RETURN;
  return (
    <span class={isReturn ? 'diff-return' : 'diff-invisible'} title={`The invisible character ${code}`}>
      {isReturn ? 'CR' : code}
    </span>
  );
}

/** The text, with each invisible character as its code. */
export const visible = (text: string): ComponentChildren[] =>
  splitAtInvisible(text).map((part) => (typeof part === 'string' ? part : drawInvisible(part.code)));
