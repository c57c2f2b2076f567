import { spawnSync } from 'node:child_process';
import { ROOT } from './files.ts';
import { isStale, type Part } from './stamps.ts';

/** Rebuilds those of the parts that are out of date. A new process does it, so that it runs the current build scripts. */
export function refreshBuild(parts: readonly Part[]): void {
  const stale = parts.filter(isStale);
  if (!stale.length) return;
  const { status } = spawnSync(process.execPath, ['--import', 'tsx', 'scripts/build/main.ts', ...stale], {
    cwd: ROOT,
    stdio: 'inherit',
  });
  if (status !== 0) throw new Error('The build failed.');
}
