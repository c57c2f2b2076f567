/** Has Mocha load our listener. Mocha takes only one reporter, but any number of `--require` flags. */
import { join } from 'node:path';
import { type Layout, MOCHA_REPORT_VARIABLE } from './protocol.ts';
import { Report } from './report.ts';

export function watchMocha({ hooks, reports }: Layout, packageFolder: string): void {
  if (process.argv[2] === 'init') return;
  const report = Report.start(reports, 'mocha');
  process.env[MOCHA_REPORT_VARIABLE] = JSON.stringify([report.path, packageFolder]);
  const endOfFlags = process.argv.includes('--') ? process.argv.indexOf('--') : process.argv.length;
  process.argv.splice(endOfFlags, 0, `--require=${join(hooks, 'mocha-listener.cjs')}`);
}
