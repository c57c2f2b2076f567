/** For a page whose buttons change a list: one line that says what the latest press did, or why it failed. */

import './use-changer.css';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Problem } from './parts.tsx';
import { usePost } from './use-post.ts';

export interface Changer {
  /** Resolves to whether it succeeded. `describe` puts the server's answer in words. */
  change<Answer>(path: string, body: object, describe: (answer: Answer) => ComponentChildren): Promise<boolean>;
  isPending: boolean;
  /** To be shown once on the page. */
  outcome: VNode;
}

export function useChanger(): Changer {
  const { post, isPending, error } = usePost();
  const [words, setWords] = useState<ComponentChildren>();

  async function change<Answer>(
    path: string,
    body: object,
    describe: (answer: Answer) => ComponentChildren,
  ): Promise<boolean> {
    const answer = await post<Answer>(path, body);
    if (answer !== undefined) setWords(describe(answer));
    return answer !== undefined;
  }

  const outcome = (
    <div class="page-outcome">
      <p role="status">{!error && words}</p>
      <Problem error={error} />
    </div>
  );
  return { change, isPending, outcome };
}
