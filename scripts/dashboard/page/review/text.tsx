/** Text from a change or a command, drawn so that none of it is hidden. */

import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { splitAtInvisible } from '../../../../schemas/invisible.ts';
import { plural } from '../shared/format.ts';
import { useTurn } from './use-turn.ts';

/** The browser takes seconds to lay out one very long line, so it is drawn in pieces of this length. */
export const LONGEST_PIECE = 4000;
const PIECE = new RegExp(`[^]{1,${LONGEST_PIECE}}`, 'gu');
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

function Piece({ text }: { text: string }): VNode {
  const hasTurn = useTurn(text.length / 40);
  return <span class="diff-piece">{hasTurn && visible(text)}</span>;
}

export function LongLine({ text }: { text: string }): VNode {
  const [isWhole, setIsWhole] = useState(false);
  const [first = '', ...rest] = text.match(PIECE) ?? [];
  return (
    <>
      {visible(first)}
      {isWhole && rest.map((piece, index) => <Piece key={index} text={piece} />)}
      {rest.length > 0 && (
        <button type="button" class="review-link" onClick={() => setIsWhole(!isWhole)}>
          {isWhole ? 'Fold this line' : `… Show the other ${plural(text.length - first.length, 'character')}`}
        </button>
      )}
    </>
  );
}
