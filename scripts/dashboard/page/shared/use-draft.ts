/** What the owner has typed and not sent. It stays in this tab through a visit to another page, and a reload. */

import { useState } from 'preact/hooks';

function load<Value>(key: string): Value | null {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? 'null');
  } catch {
    return null;
  }
}

function save(key: string, value: unknown): void {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Storage is turned off or full, so the draft lasts only as long as its field.
  }
}

/** `name` must stay the same while the component lives. A change is stored even if the component has gone by then. */
export function useDraft<Value>(name: string, empty: Value): [Value, (change: (draft: Value) => Value) => void] {
  const key = `fileloop draft ${name}`;
  const [kept] = useState(() => ({ draft: load<Value>(key) ?? empty }));
  const [draft, setDraft] = useState(kept.draft);

  function update(change: (draft: Value) => Value): void {
    kept.draft = change(kept.draft);
    save(key, kept.draft);
    setDraft(kept.draft);
  }

  return [draft, update];
}
