/** One file of a change, and the list of them. */

import type { VNode } from 'preact';
import { useContext, useMemo, useRef, useState } from 'preact/hooks';
import { hasInvisible } from '../../../../schemas/invisible.ts';
import type { FileDiff } from '../../../../schemas/review.ts';
import { describeSize, withCommas } from '../../../../schemas/wording.ts';
import { Disclosure } from '../shared/disclosure.tsx';
import { dottedList, plural } from '../shared/format.ts';
import { Words } from '../shared/parts.tsx';
import { visible } from '../shared/visible.tsx';
import { openEditor } from './comments.tsx';
import { type Drafts, DraftsContext } from './drafts.ts';
import { Jump } from './jump.tsx';
import { isPicture, type LaidOutFile, rowOfDraft } from './layout.ts';
import { type Anchor, Lines, MarkNote } from './lines.tsx';
import { Pictures } from './pictures.tsx';
import { positionOf, type Row, rowsOf } from './rows.ts';

const STATUS_WORDS = { added: 'new', deleted: 'deleted', modified: '', renamed: 'renamed', copied: 'copied' };
const KIND_WORDS = { text: '', binary: 'binary', symlink: 'symbolic link', submodule: 'submodule' };
const EXECUTABLE = '100755';

function describeMode({ old_mode, new_mode }: FileDiff): string {
  if (old_mode && new_mode) return `mode ${old_mode} → ${new_mode}`;
  return new_mode === EXECUTABLE ? 'executable' : '';
}

/** A carriage return that ends a line is marked where it stands, and is too usual to warn of. */
const addsInvisible = ({ kind, hunks }: FileDiff): boolean =>
  kind !== 'binary' &&
  (hunks ?? []).some(({ lines }) => lines.some((line) => line[0] === '+' && hasInvisible(line.replace(/\r$/, ''))));

const nameOf = ({ path, old_path }: FileDiff): string => (old_path ? `${old_path} → ${path}` : path);

export function Counts({ files }: { files: FileDiff[] }): VNode {
  const total = (field: 'added' | 'removed'): string => withCommas(files.reduce((sum, file) => sum + file[field], 0));
  return (
    <span class="diff-counts">
      <ins>+{total('added')}</ins> <del>−{total('removed')}</del>
    </span>
  );
}

function Facts({ file: { diff, marks } }: { file: LaidOutFile }): VNode {
  const isHeld = marks.some(({ check }) => check.outcome !== 'pass');
  const isDeceptive = useMemo(() => addsInvisible(diff), [diff]);
  const warnings = dottedList(
    isHeld && 'held',
    isDeceptive && 'invisible characters',
    !diff.hunks && !isPicture(diff) && 'not shown',
  );
  return (
    <>
      <span class="quiet">{dottedList(STATUS_WORDS[diff.status], KIND_WORDS[diff.kind], describeMode(diff))}</span>
      {warnings && <span class="badge review">{warnings}</span>}
      {diff.kind !== 'binary' && <Counts files={[diff]} />}
    </>
  );
}

export const ChangedFiles = ({ files }: { files: LaidOutFile[] }): VNode => (
  <ul class="review-files" aria-label="Files">
    {files.map((file) => (
      <li key={file.id}>
        <Jump to={file.id}>{visible(nameOf(file.diff))}</Jump>
        <Facts file={file} />
      </li>
    ))}
  </ul>
);

function describeNoLines(diff: FileDiff, commit: string | null): string {
  const { status, hunks, omitted } = diff;
  const isDrawn = isPicture(diff);
  const isWhole = status === 'added' || status === 'deleted';
  if (hunks) return isWhole ? 'It is empty.' : 'Its content is the same.';
  if (!omitted) return 'This binary file is not shown.';
  const { bytes, quoted_path, format = 'binary file' } = omitted;
  const size = isWhole ? `It has ${describeSize(bytes)}.` : `The change writes ${describeSize(bytes)} of it.`;
  const revision = `${commit?.slice(0, 12)}${status === 'deleted' ? '^' : ''}`;
  const way = commit
    ? ` In the repository, \`git show ${revision}:${quoted_path} > FILE\` saves it for you to open.`
    : '';
  return `${isDrawn ? 'Its bytes are' : `This ${format} is`} not shown. ${size}${way}`;
}

function describeFold(diff: FileDiff): string {
  const { kind, hunks } = diff;
  if (isPicture(diff)) return 'Open it to see the picture.';
  if (kind === 'binary') return 'Folded, as it is binary. Open it to see its bytes.';
  const lines = (hunks ?? []).flatMap((hunk) => hunk.lines).filter((line) => !line.startsWith('\\'));
  return `Folded, to keep the page quick. Open it to see its ${plural(lines.length, 'line')}.`;
}

function startComment(drafts: Drafts, { diff, target }: LaidOutFile, row: Row): void {
  if (!target) return;
  const place = { ...target, path: diff.path, ...positionOf(row), quote: row.text };
  const isHere = ({ scope, path, side, line, quote }: typeof place): boolean =>
    scope === place.scope && path === place.path && side === place.side && line === place.line && quote === row.text;
  openEditor(drafts, drafts.all.find(isHere) ?? { ...place, key: crypto.randomUUID(), text: '', isEditing: true });
}

interface FileProps {
  file: LaidOutFile;
  /** The one that has the file as it is shown. */
  commit: string | null;
}

interface BodyProps extends FileProps {
  anchors: Anchor[];
  onComment?(row: Row): void;
}

function FileBody({ file, commit, anchors, onComment }: BodyProps): VNode {
  const { id, diff, marks } = file;
  const startsOpen = useRef(file.startsOpen || anchors.length > 0).current;
  const [isOpen, setIsOpen] = useState(startsOpen);
  // Its lines stay when it is folded again, so that a note among them can still be jumped to.
  const wasOpened = useRef(false);
  wasOpened.current ||= isOpen;
  const hasLines = Boolean(diff.hunks?.length);
  const content = hasLines ? (
    wasOpened.current && <Lines rows={rowsOf(diff)} marks={marks} anchors={anchors} onComment={onComment} />
  ) : (
    <p class="quiet">
      <Words text={describeNoLines(diff, commit)} />
    </p>
  );
  return (
    <details class="review-file" id={id} open={isOpen} onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>
        <b>{visible(nameOf(diff))}</b>
        <Facts file={file} />
        {!isOpen && (hasLines || isPicture(diff)) && <small>{describeFold(diff)}</small>}
        {marks
          .filter(({ row }) => row < 0)
          .map((mark) => (
            <MarkNote key={mark.id} mark={mark} />
          ))}
      </summary>
      {wasOpened.current && isPicture(diff) && <Pictures diff={diff} />}
      {isPicture(diff) ? (
        <Disclosure summary="Its bytes" startsOpen={anchors.length > 0 || marks.some(({ row }) => row >= 0)}>
          {content}
        </Disclosure>
      ) : (
        content
      )}
    </details>
  );
}

/** It is drawn again only when a comment on it comes or goes, and not as one is typed. */
export function File({ file, commit }: FileProps): VNode {
  const drafts = useContext(DraftsContext);
  const latestDrafts = useRef(drafts);
  latestDrafts.current = drafts;
  const placed = (drafts?.all ?? []).map((draft) => ({ key: draft.key, row: rowOfDraft(file, draft) }));
  const anchors = placed.filter(({ row }) => row >= 0);
  const takesComments = drafts !== null && file.target !== undefined;
  return useMemo(() => {
    const comment = (row: Row): void => {
      if (latestDrafts.current) startComment(latestDrafts.current, file, row);
    };
    return <FileBody file={file} commit={commit} anchors={anchors} onComment={takesComments ? comment : undefined} />;
  }, [file, commit, takesComments, JSON.stringify(anchors)]);
}
