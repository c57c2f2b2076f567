/** A file's lines, with their numbers, and under each its holds and comments. */

import { type ComponentChildren, Fragment, type VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { Words } from '../shared/parts.tsx';
import { visible } from '../shared/visible.tsx';
import { badgeOf } from './check-badges.ts';
import { Comment } from './comments.tsx';
import { Hidden } from './hidden-lines.tsx';
import type { Mark } from './layout.ts';
import { positionOf, type Row } from './rows.ts';
import { LONGEST_PIECE, LongLine } from './text.tsx';
import { useTurn } from './use-turn.ts';

const ROWS_PER_CHUNK = 200;
const ROW_HEIGHT_PX = 20;

/** A draft's key, and the index of its row. */
export interface Anchor {
  key: string;
  row: number;
}

interface LinesProps {
  rows: Row[];
  marks: Mark[];
  anchors: Anchor[];
  /** Absent if the lines take no comments. */
  onComment?(row: Row): void;
}

const MARK_WORDS = { review: 'Held', fail: 'Failed', pass: 'Note' };

export const MarkNote = ({ mark: { id, check } }: { mark: Mark }): VNode => (
  <p class={`review-mark ${badgeOf(check).tone}`} id={id} tabIndex={-1}>
    <b>
      {MARK_WORDS[check.outcome]}: {check.name}.
    </b>{' '}
    <Words text={check.detail} />
  </p>
);

function drawText({ text, edit }: Row): ComponentChildren {
  if (text.length > LONGEST_PIECE) return <LongLine text={text} />;
  if (!edit) return visible(text);
  const [start, end] = edit;
  return (
    <>
      {visible(text.slice(0, start))}
      <mark>{visible(text.slice(start, end))}</mark>
      {visible(text.slice(end))}
    </>
  );
}

function drawNumbers(row: Row, index: number, isTabStop: boolean | undefined): VNode {
  const numbers = [<span key="old">{row.oldLine}</span>, <span key="new">{row.newLine}</span>];
  const { side, line } = positionOf(row);
  if (isTabStop === undefined || !line) return <span class="diff-numbers">{numbers}</span>;
  const label = `Comment on ${side === 'old' ? 'old ' : ''}line ${line}`;
  return (
    <button type="button" class="diff-numbers" aria-label={label} data-row={index} tabIndex={isTabStop ? 0 : -1}>
      {numbers}
    </button>
  );
}

const drawRow = (row: Row, index: number, isTabStop: boolean | undefined): VNode => (
  <div class={`diff-row diff-${row.kind}`}>
    {drawNumbers(row, index, isTabStop)}
    <code>{drawText(row)}</code>
  </div>
);

interface ChunkProps extends Pick<LinesProps, 'rows' | 'marks' | 'anchors'> {
  start: number;
  /** The row whose number the Tab key stops at. Undefined if the lines take no comments. */
  tabStop: number | undefined;
}

function drawRows({ rows, marks, anchors, start, tabStop }: ChunkProps): VNode[] {
  return rows.slice(start, start + ROWS_PER_CHUNK).map((row, offset) => {
    const index = start + offset;
    const notes = [
      ...marks.filter((mark) => mark.row === index).map((mark) => <MarkNote key={mark.id} mark={mark} />),
      ...anchors.filter((anchor) => anchor.row === index).map(({ key }) => <Comment key={key} draftKey={key} />),
    ];
    return (
      <Fragment key={index}>
        {row.hidden ? (
          <Hidden
            key={row.hidden.blob}
            hidden={row.hidden}
            heading={row.text}
            draw={(each) => drawRow(each, index, undefined)}
          />
        ) : (
          drawRow(row, index, tabStop === undefined ? undefined : tabStop === index)
        )}
        {notes.length > 0 && <div class="diff-notes">{notes}</div>}
      </Fragment>
    );
  });
}

function Chunk(props: ChunkProps): VNode {
  const { rows, marks, anchors, start, tabStop } = props;
  const count = Math.min(ROWS_PER_CHUNK, rows.length - start);
  const isHere = ({ row }: { row: number }): boolean => row >= start && row < start + count;
  const notes = [...marks, ...anchors].filter(isHere);
  // A note can be jumped to at any time, so its rows do not wait.
  const isDrawn = useTurn(count) || notes.length > 0;
  const drawn = useMemo(() => isDrawn && drawRows(props), [isDrawn, rows, JSON.stringify(notes), tabStop]);
  const height = `${count * ROW_HEIGHT_PX}px`;
  const style = isDrawn ? { containIntrinsicHeight: `auto ${height}` } : { height };
  return (
    <div class={rows.length > ROWS_PER_CHUNK ? 'diff-offscreen' : undefined} style={style}>
      {drawn}
    </div>
  );
}

const numbersButtonOf = ({ target }: Event): HTMLElement | null =>
  target instanceof Element ? target.closest('button[data-row]') : null;

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 30, PageUp: -30 };

/** Each line's number is a button. Tab stops at one of them, and the arrow keys go from there. */
function moveFocus(event: KeyboardEvent): void {
  const button = numbersButtonOf(event);
  const step = STEPS[event.key];
  if (!button || !step) return;
  event.preventDefault();
  const buttons = [...(button.closest('.diff-lines')?.querySelectorAll<HTMLElement>('button[data-row]') ?? [])];
  const index = Math.max(0, Math.min(buttons.indexOf(button) + step, buttons.length - 1));
  buttons[index]?.focus();
}

export function Lines({ rows, marks, anchors, onComment }: LinesProps): VNode {
  const tabStop = onComment && rows.findIndex(({ kind }) => kind !== 'hunk');
  const starts = Array.from({ length: Math.ceil(rows.length / ROWS_PER_CHUNK) }, (_, index) => index * ROWS_PER_CHUNK);
  const comment = (event: MouseEvent): void => {
    const row = rows[Number(numbersButtonOf(event)?.dataset.row)];
    if (row) onComment?.(row);
  };
  const last = rows.findLast(({ oldLine, newLine }) => oldLine ?? newLine);
  // Lines that are opened after the last hunk may need one more digit.
  const digits = String(Math.max(last?.oldLine ?? 0, last?.newLine ?? 0, 10) * (rows.at(-1)?.hidden ? 10 : 1)).length;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it handles the events of the buttons in it, which may be 100,000.
    <div class="diff-lines" style={{ '--digits': digits }} onClick={comment} onKeyDown={moveFocus}>
      {starts.map((start) => (
        <Chunk key={start} rows={rows} marks={marks} anchors={anchors} start={start} tabStop={tabStop} />
      ))}
    </div>
  );
}
