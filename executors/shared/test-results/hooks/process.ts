/** What a hook does to the process that it is in. */
import { spawnSync } from 'node:child_process';
import { constants } from 'node:os';
import type { Layout } from './protocol.ts';

export function setOrDelete(name: string, value: string): void {
  if (value) process.env[name] = value;
  else delete process.env[name];
}

function removeEntry(name: string, entry: string): void {
  const entries = process.env[name]?.split(':') ?? [];
  if (entries.includes(entry)) setOrDelete(name, entries.filter((other) => other !== entry).join(':'));
}

/** Tests then see the owner's environment, and a runner that a test starts makes no report. */
export function restoreEnvironment({ shims, python, nodeOption }: Layout): void {
  removeEntry('PATH', shims);
  removeEntry('PYTHONPATH', python);
  // A program on the way here may have trimmed the option's final space.
  const options = `${process.env.NODE_OPTIONS ?? ''} `;
  if (options.includes(nodeOption)) setOrDelete('NODE_OPTIONS', options.split(nodeOption).join('').trim());
}

/** Gives this process the exit code that a shell would give for a child that ended so. */
export function adoptExitCode(code: number | null, signal: NodeJS.Signals | null): void {
  process.exitCode = code ?? 128 + constants.signals[signal ?? 'SIGKILL'];
}

/** Runs Node with these arguments in place of the rest of this process. */
export function restartNode(args: string[]): never {
  const { status, signal } = spawnSync(process.execPath, args, { stdio: 'inherit' });
  adoptExitCode(status, signal);
  process.exit();
}

/** The values that a flag is given, as `--flag=value` or as `--flag value`. */
export function valuesOf(flag: string, args: string[]): string[] {
  return args.flatMap((arg, index) => {
    if (arg === flag) return [args[index + 1] ?? ''];
    return arg.startsWith(`${flag}=`) ? [arg.slice(flag.length + 1)] : [];
  });
}

/** Adds flags to the script's arguments, ahead of any `--`. */
export function addFlags(flags: string[]): void {
  const end = process.argv.indexOf('--');
  process.argv.splice(end < 0 ? process.argv.length : end, 0, ...flags);
}
