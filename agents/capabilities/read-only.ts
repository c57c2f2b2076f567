/** Only an effect's `perform` may change the world, so every other call gets these capabilities without that power. */
import { type Capabilities, failed, Setback } from '../../executors/contract.ts';

function refuse(what: string): Promise<never> {
  const message = `The executor tried to ${what}, which only its effect’s perform may do.`;
  return Promise.reject(new Setback(failed({ code: 'not_an_effect', message, retryable: false })));
}

/** The first argument that is neither an option nor an option's value. */
const subcommandOf = (args: string[]): string | undefined =>
  args.find((arg, index) => !arg.startsWith('-') && !['-c', '-C'].includes(args[index - 1] ?? ''));

export function withoutEffects({ messenger, forge, git }: Partial<Capabilities>): Partial<Capabilities> {
  const limited: Partial<Capabilities> = {};
  if (messenger) limited.messenger = { ...messenger, send: () => refuse('send a message') };
  if (forge)
    limited.forge = { api: (folder, path, body) => (body ? refuse('post to GitHub') : forge.api(folder, path)) };
  if (git) {
    const pushes = (args: unknown): boolean => Array.isArray(args) && subcommandOf(args) === 'push';
    const methods = Object.entries(git).map(([name, method]) => [
      name,
      (...given: unknown[]) => (pushes(given[1]) ? refuse('push') : method(...given)),
    ]);
    limited.git = Object.fromEntries(methods);
  }
  return limited;
}
