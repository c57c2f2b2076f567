import { posix } from 'node:path';

/** From each folder of a commit to the names in it. The top folder is `.`. */
export function foldersOf(files: Iterable<string>): Map<string, Set<string>> {
  const folders = new Map<string, Set<string>>();
  for (const file of files) {
    for (let path = file; path !== '.'; path = posix.dirname(path)) {
      const known = folders.get(posix.dirname(path));
      if (known) {
        known.add(posix.basename(path));
        break;
      }
      folders.set(posix.dirname(path), new Set([posix.basename(path)]));
    }
  }
  return folders;
}
