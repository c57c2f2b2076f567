/** The unchanged lines between two hunks, which the reader can open. They take no comments. */

import type { VNode } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { asApiError } from '../shared/api.ts';
import { plural } from '../shared/format.ts';
import { Problem } from '../shared/parts.tsx';
import { visible } from '../shared/visible.tsx';
import { fetchBlob, SourceContext } from './blobs.ts';
import type { HiddenLines, Row } from './rows.ts';

const STEP = 20;
/** More would make the page slow to answer. */
const MOST_AT_ONCE = 1000;

const MISNUMBERED = {
  message: 'These lines cannot be placed, since the file’s lines are not numbered as the change’s are.',
  hint: 'A secret of several lines may have been redacted. Open the file in the repository.',
};

/** Undefined if the file does not fit the patch. */
function rowsIn(file: string, { oldStart, newStart, count, neighbour }: HiddenLines): Row[] | undefined {
  const lines = file.replace(/\n$/, '').split('\n');
  if (lines[(neighbour.newLine ?? 0) - 1] !== neighbour.text) return undefined;
  const texts = lines.slice(newStart - 1).slice(0, count);
  return texts.map((text, index) => ({ kind: 'same', text, oldLine: oldStart + index, newLine: newStart + index }));
}

interface HiddenProps {
  hidden: HiddenLines;
  heading: string;
  draw(row: Row): VNode;
}

export function Hidden({ hidden, heading, draw }: HiddenProps): VNode {
  const source = useContext(SourceContext);
  const [rows, setRows] = useState<Row[]>();
  const [opened, setOpened] = useState({ top: 0, bottom: 0 });
  const [error, setError] = useState<{ message: string; hint: string }>();
  const fetchRows = async (): Promise<Row[] | undefined> => {
    const bytes = await (await fetchBlob(source, hidden.blob)).arrayBuffer();
    return rowsIn(new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes), hidden);
  };
  async function open(end: 'top' | 'bottom', count: number): Promise<void> {
    try {
      const all = rows ?? (await fetchRows());
      setError(all ? undefined : MISNUMBERED);
      setRows(all);
      if (all) setOpened((current) => ({ ...current, [end]: current[end] + count }));
    } catch (thrown) {
      setError(asApiError(thrown));
    }
  }
  const button = (label: string, end: 'top' | 'bottom', count: number): VNode => (
    <button type="button" class="plain" onClick={() => open(end, count)}>
      {label}
    </button>
  );
  const total = rows?.length ?? hidden.count ?? Infinity;
  const left = total - opened.top - opened.bottom;
  const isLong = left > 2 * STEP;
  return (
    <>
      {rows?.slice(0, opened.top).map(draw)}
      {left > 0 && (
        <div class="diff-row diff-hunk diff-hidden">
          {isLong && hidden.newStart > 1 && button(`↓ Next ${STEP} lines`, 'top', STEP)}
          {isLong && hidden.count !== undefined && button(`↑ Previous ${STEP} lines`, 'bottom', STEP)}
          {left <= MOST_AT_ONCE && button(`Show ${plural(left, 'hidden line')}`, 'top', left)}
          {left > MOST_AT_ONCE &&
            total < Infinity &&
            button(`↓ Next ${plural(MOST_AT_ONCE, 'line')}`, 'top', MOST_AT_ONCE)}
          <span>{visible(heading)}</span>
        </div>
      )}
      <Problem error={error} />
      {rows?.slice(Math.max(opened.top, total - opened.bottom)).map(draw)}
    </>
  );
}
