/** Adds a reporter to node:test. Node has read its flags before any preload runs, so it is started again. */
import { spawnSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { adoptExitCode } from './process.ts';
import type { Layout } from './protocol.ts';
import { Report } from './report.ts';

const REPORTER = '--test-reporter';
const DESTINATION = '--test-reporter-destination';

export function importsNodeTest(file: string): boolean {
  try {
    // Reading a pipe would leave nothing in it for Node.
    return statSync(file).isFile() && /\b(?:from |import |require\()['"]node:test['"]/.test(readFileSync(file, 'utf8'));
  } catch {
    return false;
  }
}

/** Runs Node with these arguments in place of the rest of this process. */
function restartNode(args: string[]): never {
  const { status, signal } = spawnSync(process.execPath, args, { stdio: 'inherit' });
  adoptExitCode(status, signal);
  process.exit();
}

const countFlag = (flag: string, args: string[]): number => args.filter((arg) => arg.split('=')[0] === flag).length;

/**
 * The flags that keep the output as it would be without a further reporter, since Node then wants a destination for
 * each. Undefined if the reporters in use cannot be told.
 */
function flagsForUsualOutput(args: string[]): string[] | undefined {
  if (args.some((arg) => /^--experimental-(default-)?config-file/.test(arg))) return undefined;
  const reporters = countFlag(REPORTER, args);
  const destinations = countFlag(DESTINATION, args);
  if (destinations) return reporters === destinations ? [] : undefined;
  if (reporters) return reporters === 1 ? [`${DESTINATION}=stdout`] : undefined;
  const usual = Number.parseInt(process.versions.node, 10) >= 23 ? 'spec' : 'tap';
  return [`${REPORTER}=${usual}`, `${DESTINATION}=stdout`];
}

export function watchNodeTest({ hooks, reports }: Layout): void {
  if (!process.allowedNodeEnvironmentFlags.has(REPORTER)) return;
  const usualFlags = flagsForUsualOutput([...(process.env.NODE_OPTIONS ?? '').split(' '), ...process.execArgv]);
  if (!usualFlags) return;
  const report = Report.start(reports, 'node');
  const reporter = pathToFileURL(join(hooks, 'node-reporter.mjs'));
  reporter.searchParams.set('report', report.path);
  // Node wants a destination although nothing is sent to it, and fails on /dev/null, which it cannot sync.
  const flags = [...usualFlags, `${REPORTER}=${reporter}`, `${DESTINATION}=${report.path}.empty`];
  restartNode([...process.execArgv, ...flags, ...process.argv.slice(1)]);
}
