/** The form that makes a loop. */

import type { TargetedEvent, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Request, ShowView } from '../../../../schemas/generated/types.ts';
import { dottedList } from '../shared/format.ts';
import { LoopLink, Problem } from '../shared/parts.tsx';
import { useSettings } from '../shared/settings.ts';
import { submitOnEnter } from '../shared/text-form.tsx';
import { useDraft } from '../shared/use-draft.ts';
import { usePost } from '../shared/use-post.ts';

type FieldName = 'text' | 'workspace' | 'checks' | 'agent' | 'executor';

/** `key` is new with each edit. So the same request makes one loop however often it is sent, even if an answer was lost. */
type Draft = Record<FieldName | 'key', string>;

type FieldElement = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

interface FieldProps {
  value: string;
  onInput(event: TargetedEvent<FieldElement>): void;
}

const EMPTY: Draft = { text: '', workspace: '', checks: '', agent: '', executor: '', key: '' };

function requestOf({ text, workspace, checks, agent, executor, key }: Draft): Request {
  const commands = checks
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  return {
    text,
    workspace: workspace.trim() || undefined,
    checks: commands.length ? commands : undefined,
    agent: agent || undefined,
    executor: executor.trim() || undefined,
    key: `dashboard:${key}`,
  };
}

function Options({ draft, field }: { draft: Draft; field(name: FieldName): FieldProps }): VNode {
  const { workspaces, agents } = useSettings();
  const { workspace, checks = [], agent, executor } = requestOf(draft);
  const chosen = dottedList(workspace, ...checks, agent, executor);
  return (
    <details>
      <summary>{chosen ? `With ${chosen}` : 'Folder, checks and agent'}</summary>
      <div class="request-options">
        <label>
          Folder or workspace
          <input list="workspaces" placeholder="A full path, or a name" {...field('workspace')} />
        </label>
        <datalist id="workspaces">
          {workspaces.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <label>
          Checks, one command to a line
          <textarea rows={1} placeholder="npm test" {...field('checks')} />
        </label>
        <label>
          Agent
          <select {...field('agent')}>
            <option value="">The usual one</option>
            {agents.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <label>
          Executor
          <input placeholder="Chosen from the request" {...field('executor')} />
        </label>
      </div>
    </details>
  );
}

export function RequestForm(): VNode {
  const [draft, setDraft] = useDraft('request', EMPTY);
  const [queued, setQueued] = useState<ShowView>();
  const { post, isPending, error } = usePost();
  const isBlocked = isPending || !draft.text.trim();

  function edit(changes: Partial<Draft>): void {
    setDraft((latest) => ({ ...latest, ...changes, key: crypto.randomUUID() }));
  }

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    if (isBlocked) return;
    const loop = await post<ShowView>('enqueue', requestOf(draft));
    setQueued(loop);
    // The owner may have begun the next request meanwhile.
    if (loop) setDraft((latest) => (latest.text === draft.text ? EMPTY : latest));
  }

  const field = (name: FieldName): FieldProps => ({
    value: draft[name],
    onInput: (event) => edit({ [name]: event.currentTarget.value }),
  });
  return (
    <form class="request" aria-label="New loop" onSubmit={submit}>
      <div class="with-field">
        <textarea
          rows={1}
          aria-label="Request"
          placeholder="What should be done?"
          onKeyDown={submitOnEnter}
          {...field('text')}
        />
        <button type="submit" class="primary" aria-disabled={isBlocked}>
          Enqueue
        </button>
      </div>
      <Options draft={draft} field={field} />
      <p class="outcome" role="status">
        {queued && ['Queued: ', <LoopLink key="loop" loop={queued} />]}
      </p>
      <Problem error={error} />
    </form>
  );
}
