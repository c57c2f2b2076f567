/** The owner's comments on lines, which are kept until a rejection takes them to the agent. */

import { createContext } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { LineComment } from '../../../../schemas/review.ts';
import { callApi } from '../shared/api.ts';

export interface Draft extends LineComment {
  key: string;
  /** Names its commit in a way that outlasts a rebase. */
  scope: string;
  isEditing: boolean;
}

export interface Drafts {
  all: Draft[];
  /** The browser would not store them, so after a reload only the home's copy can restore them. */
  isUnsaved: boolean;
  /** Adds it, or replaces the one with its key. */
  put(draft: Draft): void;
  remove(key: string): void;
  clear(): void;
}

const storageKey = (loop: string): string => `fileloop comments ${loop}`;

function load(loop: string): Draft[] {
  try {
    return JSON.parse(localStorage.getItem(storageKey(loop)) ?? '[]');
  } catch {
    // Storage is turned off. Writing the first comment says so.
    return [];
  }
}

/** Copies go one at a time, so that an older one never replaces a newer. */
let copying: Promise<unknown> = Promise.resolve();

/** The home's copy is for a dashboard on another port, which this browser's storage does not reach. */
function copyToHome(loop: string, drafts: Draft[]): void {
  // The top of the page says if the server is gone, and the next edit sends all of them again.
  copying = copying.then(() => callApi(`loops/${loop}/drafts`, { drafts })).catch(() => {});
}

async function fetchCopy(loop: string): Promise<Draft[]> {
  await copying;
  return (await callApi(`loops/${loop}/drafts`)).json();
}

function save(loop: string, drafts: Draft[]): boolean {
  copyToHome(loop, drafts);
  try {
    if (drafts.length) localStorage.setItem(storageKey(loop), JSON.stringify(drafts));
    else localStorage.removeItem(storageKey(loop));
    return true;
  } catch {
    return false;
  }
}

export function useDrafts(loop: string): Drafts {
  const [state, setState] = useState(() => ({ all: load(loop), isUnsaved: false }));
  useEffect(() => {
    const restore = (all: Draft[]): void =>
      setState((current) => (current.all.length || !all.length ? current : { ...current, all }));
    if (!state.all.length) fetchCopy(loop).then(restore, () => {});
  }, [loop]);
  // Another tab may have the same loop open.
  useEffect(() => {
    const reload = ({ key }: StorageEvent): void => {
      if (key === storageKey(loop)) setState({ all: load(loop), isUnsaved: false });
    };
    addEventListener('storage', reload);
    return () => removeEventListener('storage', reload);
  }, [loop]);

  return useMemo(() => {
    const update = (change: (all: Draft[]) => Draft[]): void =>
      setState((current) => {
        const all = change(current.all);
        return { all, isUnsaved: !save(loop, all) };
      });
    const withDraft = (all: Draft[], draft: Draft): Draft[] =>
      all.some(({ key }) => key === draft.key)
        ? all.map((other) => (other.key === draft.key ? draft : other))
        : [...all, draft];
    return {
      ...state,
      put: (draft) => update((all) => withDraft(all, draft)),
      remove: (key) => update((all) => all.filter((draft) => draft.key !== key)),
      clear: () => update(() => []),
    };
  }, [loop, state]);
}

/** Null where no comment can be written. */
export const DraftsContext = createContext<Drafts | null>(null);

/** What a rejection sends. One that is still being typed goes too. */
export const commentsIn = (drafts: Draft[]): LineComment[] =>
  drafts.filter(({ text }) => text.trim()).map(({ key: _, scope: __, isEditing: ___, ...comment }) => comment);
