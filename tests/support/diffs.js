import { hunksOf } from '../../executors/code/gaming/lines.ts';

/** A changed file with one hunk. Each line starts with its sign, as in a diff. */
export function changedFile(path, ...lines) {
  const file = { path, status: 'M', mode: '100644', patch: ['@@ -1 +1 @@', ...lines].join('\n') };
  return { ...file, hunks: hunksOf(file) };
}
