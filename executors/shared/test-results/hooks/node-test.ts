/** Adds a reporter to node:test. Node has read its flags before any preload runs, so it is started again. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { restartNode, valuesOf } from './process.ts';
import type { Layout } from './protocol.ts';
import { Report } from './report.ts';

const REPORTER = '--test-reporter';
const DESTINATION = '--test-reporter-destination';

export function importsNodeTest(file: string): boolean {
  try {
    return /\b(?:from |import |require\()['"]node:test['"]/.test(readFileSync(file, 'utf8'));
  } catch {
    return false;
  }
}

/**
 * The flags that keep the output as it would be without a further reporter, since Node then wants a destination for
 * each. Undefined if the reporters in use cannot be told.
 */
function flagsForUsualOutput(args: string[]): string[] | undefined {
  if (args.some((arg) => /^--experimental-(default-)?config-file/.test(arg))) return undefined;
  const reporters = valuesOf(REPORTER, args).length;
  const destinations = valuesOf(DESTINATION, args).length;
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
  const flags = [...usualFlags, `${REPORTER}=${reporter}`, `${DESTINATION}=${report.path}`];
  restartNode([...process.execArgv, ...flags, ...process.argv.slice(1)]);
}
