/** A line that is too long to draw at once. */

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { plural } from '../shared/format.ts';
import { visible } from '../shared/visible.tsx';
import { useTurn } from './use-turn.ts';

/** The browser takes seconds to lay out one very long line, so it is drawn in pieces of this length. */
export const LONGEST_PIECE = 4000;
const PIECE = new RegExp(`[^]{1,${LONGEST_PIECE}}`, 'gu');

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
        <button type="button" class="plain" onClick={() => setIsWhole(!isWhole)}>
          {isWhole ? 'Fold this line' : `… Show the other ${plural(text.length - first.length, 'character')}`}
        </button>
      )}
    </>
  );
}
