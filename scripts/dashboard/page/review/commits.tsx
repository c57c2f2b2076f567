/** The change itself: commit by commit, each with its message, its checks and its files. */

import type { VNode } from 'preact';
import type { ReviewedCommit } from '../../../../schemas/review.ts';
import { plural } from '../shared/format.ts';
import { LoopLink, Section } from '../shared/parts.tsx';
import { visible } from '../shared/visible.tsx';
import { CheckList } from './checks.tsx';
import { ChangedFiles, Counts, File } from './file.tsx';
import { Jump } from './jump.tsx';
import type { LaidOutCommit } from './layout.ts';
import { Markdown } from './markdown.tsx';

/** With more files than this, those that are out of sight are not laid out. */
const MANY_FILES = 50;
/** Where a loop's commit message goes on to its verdict. */
const EVIDENCE = /\n\n(?=Grade: )/;

const subjectOf = ({ message }: ReviewedCommit): string => message.split('\n', 1)[0] ?? '';

function Grade({ commit: { made_by } }: { commit: ReviewedCommit }): VNode | null {
  if (!made_by) return null;
  const isHeld = made_by.status !== 'done' && made_by.checks.some(({ outcome }) => outcome === 'review');
  const grade = made_by.grade ?? 'no grade';
  const isWeak = isHeld || grade === 'unproven';
  return <span class={`badge ${isWeak ? 'review' : 'pass'}`}>{isHeld ? `held, ${grade}` : grade}</span>;
}

function CommitHeader({ commit, files, isAlone }: LaidOutCommit & { isAlone: boolean }): VNode | null {
  const { id, message, note, made_by } = commit;
  if (!id) return null;
  const body = message.slice(subjectOf(commit).length);
  const [explanation = ''] = body.split(EVIDENCE);
  return (
    <div class="card review-commit" id={`commit-${id}`} tabIndex={-1}>
      <h3>
        <span>{visible(subjectOf(commit))}</span>
        <Grade commit={commit} />
        <code class="quiet review-id">{id.slice(0, 10)}</code>
      </h3>
      {/* The top of the page has the account of the loop's own agent. */}
      {(made_by || !isAlone) && explanation.trim() && <Markdown text={explanation} />}
      {body.trim() && (
        <details class="review-output review-message">
          <summary>Its whole message</summary>
          <pre class="loop-effect">{visible(message)}</pre>
        </details>
      )}
      {note && <p>{note}</p>}
      {made_by && (
        <>
          <p class="quiet">
            The checks of <LoopLink loop={made_by} />:
          </p>
          <CheckList loop={made_by.id} checks={made_by.checks} marks={files.flatMap(({ marks }) => marks)} />
        </>
      )}
    </div>
  );
}

export const CommitList = ({ commits }: { commits: ReviewedCommit[] }): VNode => (
  <ol class="review-files" aria-label="Commits">
    {commits.map((commit) => (
      <li key={commit.id}>
        <Jump to={`commit-${commit.id}`}>{visible(subjectOf(commit))}</Jump>
        <Grade commit={commit} />
        <Counts files={commit.files} />
      </li>
    ))}
  </ol>
);

interface CommitsProps {
  commits: LaidOutCommit[];
  /** The last commit of the change. */
  tip: string | null;
}

export function Commits({ commits, tip }: CommitsProps): VNode {
  const isLarge = commits.flatMap(({ files }) => files).length > MANY_FILES;
  return (
    <div class={isLarge ? 'review-many' : undefined}>
      {commits.map(({ commit, files }, index) => (
        <Section key={index} title={commits.length > 1 ? `Commit ${index + 1} of ${commits.length}` : 'The change'}>
          <CommitHeader commit={commit} files={files} isAlone={commits.length === 1} />
          {files.length !== 1 && (
            <p>
              {plural(files.length, 'file')} <Counts files={commit.files} />
            </p>
          )}
          {files.length > 1 && <ChangedFiles files={files} />}
          {files.map((file) => (
            <File key={file.id} file={file} commit={commit.id ?? tip} />
          ))}
        </Section>
      ))}
    </div>
  );
}
