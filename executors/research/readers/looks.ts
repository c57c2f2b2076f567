/** The formatting that changes what text says. */

export interface Look {
  isHidden?: boolean;
  isStruck?: boolean;
  position?: 'raised' | 'lowered' | 'level';
}

/** Text as it is built up, with the look of its last piece. */
export interface StyledText {
  text: string;
  lastLook?: Look;
}

export const STRIKE = '~~';
const POSITION_MARKS = { raised: '^', lowered: '_', level: '' };

/** What `inner` does not set, it inherits. */
export const inherit = (outer: Look = {}, inner: Look = {}): Look => ({
  isHidden: inner.isHidden ?? outer.isHidden,
  isStruck: inner.isStruck ?? outer.isStruck,
  position: inner.position ?? outer.position,
});

/** Without a mark, ten to the power of three would read as 103. */
function positionMark({ text, lastLook }: StyledText, piece: string, { position = 'level' }: Look): string {
  if (position === 'level' || position === lastLook?.position) return '';
  return /\d/.test(text.slice(-1)) && /^([-−+]?\d|[-−+]$)/.test(piece) ? POSITION_MARKS[position] : '';
}

/** Struck text is marked as in Markdown, and hidden text is left out. */
export function appendText(target: StyledText, piece: string, look: Look = {}): void {
  if (look.isHidden || !piece) return;
  const continuesStrike = look.isStruck && target.lastLook?.isStruck;
  if (continuesStrike) target.text = target.text.slice(0, -STRIKE.length);
  const marked = positionMark(target, piece, look) + piece;
  const isStruck = continuesStrike || (look.isStruck && piece.trim() !== '');
  target.text += isStruck ? `${continuesStrike ? '' : STRIKE}${marked}${STRIKE}` : marked;
  target.lastLook = isStruck === look.isStruck ? look : { ...look, isStruck };
}
