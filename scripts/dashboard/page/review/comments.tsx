/** A comment on a line, and the list of all that a rejection would send. */

import type { VNode } from 'preact';
import { useContext, useLayoutEffect, useRef } from 'preact/hooks';
import { Problem, Section } from '../shared/parts.tsx';
import { visible } from '../shared/visible.tsx';
import { type Draft, type Drafts, DraftsContext } from './drafts.ts';
import { Jump } from './jump.tsx';
import { describePlace, type LaidOutFile, rowOfDraft } from './layout.ts';

const UNSAVED = {
  message: 'This browser will not store your comments.',
  hint: 'They are sent with a rejection all the same, but a reload may lose them.',
};

/** The draft that the owner has just opened. One that was open before a reload does not take the focus. */
let keyToFocus: string | undefined;

export function openEditor(drafts: Drafts, draft: Draft): void {
  keyToFocus = draft.key;
  drafts.put({ ...draft, isEditing: true });
}

const elementIdOf = ({ key }: Draft): string => `comment-${key}`;

/** The button that was pressed is about to go, so the focus moves to the line's own. */
function focusLine(draft: Draft): void {
  const line = document.getElementById(elementIdOf(draft))?.closest('.diff-notes')?.previousElementSibling;
  line?.querySelector('button')?.focus();
}

function Editor({ draft, drafts }: { draft: Draft; drafts: Drafts }): VNode {
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (keyToFocus !== draft.key) return;
    keyToFocus = undefined;
    field.current?.focus();
  });
  const close = (): void => {
    focusLine(draft);
    if (draft.text.trim()) drafts.put({ ...draft, isEditing: false });
    else drafts.remove(draft.key);
  };
  const closeOnKey = ({ key, ctrlKey, metaKey, isComposing }: KeyboardEvent): void => {
    if (!isComposing && (key === 'Escape' || (key === 'Enter' && (ctrlKey || metaKey)))) close();
  };
  return (
    <>
      <textarea
        ref={field}
        rows={3}
        aria-label={`Your comment on ${describePlace(draft)}`}
        value={draft.text}
        onInput={(event) => drafts.put({ ...draft, text: event.currentTarget.value })}
        onKeyDown={closeOnKey}
      />
      <button type="button" onClick={close}>
        Save comment
      </button>
    </>
  );
}

export function Comment({ draftKey }: { draftKey: string }): VNode | null {
  const drafts = useContext(DraftsContext);
  const draft = drafts?.all.find(({ key }) => key === draftKey);
  if (!drafts || !draft) return null;
  const remove = (): void => {
    focusLine(draft);
    drafts.remove(draft.key);
  };
  return (
    <div class="review-comment" id={elementIdOf(draft)} tabIndex={-1}>
      {draft.isEditing ? (
        <Editor draft={draft} drafts={drafts} />
      ) : (
        <>
          <p class="prose">{draft.text}</p>
          <button type="button" onClick={() => openEditor(drafts, draft)}>
            Edit
          </button>
        </>
      )}
      <button type="button" onClick={remove}>
        Delete
      </button>
    </div>
  );
}

function ListedComment({ draft, files }: { draft: Draft; files: LaidOutFile[] }): VNode {
  const place = visible(describePlace(draft));
  if (files.some((file) => rowOfDraft(file, draft) >= 0)) {
    return (
      <li>
        <Jump to={elementIdOf(draft)}>{place}</Jump>
        <p class="prose">{draft.text}</p>
      </li>
    );
  }
  return (
    <li>
      {place} <span class="quiet">is not among the lines shown. In attempt {draft.attempt} it was:</span>
      <pre>{visible(draft.quote)}</pre>
      <Comment draftKey={draft.key} />
    </li>
  );
}

/** One whose line is no longer shown can be edited here. */
export function CommentList({ files }: { files: LaidOutFile[] }): VNode | null {
  const drafts = useContext(DraftsContext);
  if (!drafts?.all.length) return null;
  return (
    <Section title="Your comments">
      {drafts.isUnsaved && <Problem error={UNSAVED} />}
      <ul class="card review-list">
        {drafts.all.map((draft) => (
          <ListedComment key={draft.key} draft={draft} files={files} />
        ))}
      </ul>
    </Section>
  );
}
