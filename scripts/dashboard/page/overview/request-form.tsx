/** The form that makes a loop. */

import type { TargetedEvent, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Request, ShowView } from '../../../../schemas/generated/types.ts';
import { dottedList } from '../shared/format.ts';
import { LoopLink, Problem } from '../shared/parts.tsx';
import { useSettings } from '../shared/settings.ts';
import { submitOnEnter } from '../shared/text-form.tsx';
import { usePost } from '../shared/use-post.ts';

type FieldName = 'text' | 'workspace' | 'checks' | 'agent';

/** `key` is new with each edit. So the same request makes one loop however often it is sent, even if an answer was lost. */
type Draft = Record<FieldName | 'key', string>;

type FieldElement = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

interface FieldProps {
  value: string;
  onInput(event: TargetedEvent<FieldElement>): void;
}

/** It is outside the component so that it outlasts a visit to another page. */
let latestDraft: Draft = { text: '', workspace: '', checks: '', agent: '', key: '' };

function requestOf({ text, workspace, checks, agent, key }: Draft): Request {
  const commands = checks
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  return {
    text,
    workspace: workspace.trim() || undefined,
    checks: commands.length ? commands : undefined,
    agent: agent || undefined,
    key: `dashboard:${key}`,
  };
}

function Options({ draft, field }: { draft: Draft; field(name: FieldName): FieldProps }): VNode {
  const { workspaces, agents } = useSettings();
  const { workspace, checks = [], agent } = requestOf(draft);
  const chosen = dottedList(workspace, ...checks, agent);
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
      </div>
    </details>
  );
}

export function RequestForm(): VNode {
  const [draft, setDraft] = useState(latestDraft);
  const [queued, setQueued] = useState<ShowView>();
  const { post, isPending, error } = usePost();
  const isBlocked = isPending || !draft.text.trim();

  function edit(changes: Partial<Draft>): void {
    latestDraft = { ...latestDraft, ...changes, key: crypto.randomUUID() };
    setDraft(latestDraft);
  }

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    const sent = latestDraft;
    if (isPending || !sent.text.trim()) return;
    const loop = await post<ShowView>('enqueue', requestOf(sent));
    setQueued(loop);
    // The owner may have begun the next request meanwhile.
    if (loop && latestDraft.text === sent.text) edit({ text: '' });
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
