/** Words the wait for a cause, with the line of configuration that cures it. */
import { posix } from 'node:path';
import type { Blocked, Workspace } from '../../../schemas/index.ts';
import { needsSetup } from '../../contract.ts';
import { endOf } from '../check.ts';
import type { ProjectCheckout } from '../set-up/index.ts';
import { shellWord } from '../shell-word.ts';
import type { CommandResult } from '../trial.ts';
import { AFTER_SET_UP } from './signs.ts';
import type { Cause } from './types.ts';

const MOST_TESTS_OFFERED = 12;

function describeSettings(lines: string[], { name, path }: Workspace, setUp: string[]): string {
  const present = setUp.map((command) => `${JSON.stringify(command)}, `).join('');
  const settings = lines.map((line) => line.replace(AFTER_SET_UP, () => present));
  if (name)
    return `Give the workspace ${name} in config/loops.yaml: ${settings.map((line) => `\`${line}\``).join(' and ')}.`;
  const newName = posix
    .basename(path)
    .toLowerCase()
    .replace(/[^a-z\d_-]+/g, '-');
  return `Add under workspaces in config/loops.yaml: \`${newName}: { path: ${JSON.stringify(path)}, ${settings.join(', ')} }\`.`;
}

/** The lines that speak of an error, or else the last ones. */
function gistOf(output: string): string {
  const lines = [...new Set(output.split('\n'))];
  const errors = lines.filter((line) => /error|fatal/i.test(line) && !/^\s+at |complete log of this run/.test(line));
  return endOf((errors.length ? errors : lines).join('\n'), 400);
}

function describeCause(cause: Cause | undefined, output: string): string {
  if (!cause) return gistOf(output);
  const host = cause.isOutage && /https?:\/\/(?:[^\s/]*@)?([\w.-]+(?::\d+)?)/.exec(gistOf(output))?.[1];
  return host ? `${cause.message} It was asking ${host}.` : cause.message;
}

/** Where only a few tests fail, the owner may prefer to leave them red. */
function offerKnownFailures({ tests }: CommandResult): string | undefined {
  if (!tests?.passedCount) return undefined;
  const names = [...tests.failed, ...tests.broken];
  if (!names.length || names.length > MOST_TESTS_OFFERED) return undefined;
  return `Or list those that fail for this reason: \`known_failures: ${JSON.stringify(names)}\`.`;
}

export function waitFor(run: CommandResult, cause: Cause | undefined, checkout: ProjectCheckout): Blocked {
  const { command, finished } = run;
  const { workspace, steps } = checkout;
  const name = workspace.name ?? workspace.path;
  const setUp = steps.map((step) => step.command);
  const settings = cause?.settings && describeSettings(cause.settings, workspace, setUp);
  const cure =
    [cause?.cure, settings, offerKnownFailures(run)].filter(Boolean).join(' ') ||
    'If that is not how it is set up, give the workspace its own `setup` in config/loops.yaml.';
  const message = `\`${command}\` cannot run in ${name}. ${describeCause(cause, finished.output)}`;
  const hint = `${cure} \`loop check ${shellWord(name)}\` tries it. The loop looks again every ten minutes, and on \`loop retry\`.`;
  return { ...needsSetup(message, hint), subject: `${name}: ${command}`, recheck: 'executor' };
}
