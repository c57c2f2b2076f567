/** Only an effect's `perform` may send, post, push or write a file. Every other call gets capabilities that refuse to. */

import type { Git } from '../../executors/capabilities/git.ts';
import { type Capabilities, failed, Setback } from '../../executors/contract.ts';

function refuse(what: string): Promise<never> {
  const message = `The executor tried to ${what}, which only its effect’s perform may do.`;
  return Promise.reject(new Setback(failed({ code: 'not_an_effect', message, retryable: false })));
}

/** The arguments that are neither an option nor the value of one of git's own. */
const wordsOf = (args: string[]): string[] =>
  args.filter((arg, index) => !arg.startsWith('-') && !['-c', '-C'].includes(args[index - 1] ?? ''));

function isPush(args: string[]): boolean {
  const [first, second] = wordsOf(args);
  return (first === 'lfs' ? second : first) === 'push';
}

function withoutPush(git: Git): Git {
  return {
    attempt: (folder, args, options) => (isPush(args) ? refuse('push') : git.attempt(folder, args, options)),
    run: (folder, args, options) => (isPush(args) ? refuse('push') : git.run(folder, args, options)),
    runForBytes: (folder, args, options) => (isPush(args) ? refuse('push') : git.runForBytes(folder, args, options)),
    fetch: git.fetch,
  };
}

/** Returns only the capabilities that it has replaced. */
export function withoutEffects({
  messenger,
  schedules,
  forge,
  git,
  writer,
}: Partial<Capabilities>): Partial<Capabilities> {
  const limited: Partial<Capabilities> = {};
  if (messenger)
    limited.messenger = { ...messenger, send: () => refuse('send a message'), sendFile: () => refuse('send a file') };
  if (schedules) limited.schedules = { ...schedules, add: () => refuse('add a schedule') };
  if (forge)
    limited.forge = {
      ...forge,
      api: (folder, path, body) => (body ? refuse('post to GitHub') : forge.api(folder, path)),
    };
  if (git) limited.git = withoutPush(git);
  if (writer) limited.writer = { ...writer, replace: () => refuse('write a file') };
  return limited;
}
