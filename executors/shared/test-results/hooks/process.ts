/** What a hook does to the process that it is in. */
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
