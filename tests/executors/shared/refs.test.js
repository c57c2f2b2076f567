import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { createGit } from '../../../agents/capabilities/git.ts';
import { Refs } from '../../../executors/shared/refs.ts';
import { git, writeFiles } from '../../support/home.js';
import { Disk, powerTest } from '../../support/power.js';
import { commitAll } from '../../support/projects.js';

const REMOVALS = {
  branch: (refs) => refs.removeBranch('old/work'),
  ref: (refs) => refs.remove(['refs/heads/old/work']),
};

for (const [kind, remove] of Object.entries(REMOVALS)) {
  powerTest(`a ${kind} that was removed stays so after a power cut, and git’s locks do not come back`, async () => {
    const disk = new Disk();
    const folder = writeFiles(join(disk.folder, 'work'), { 'note.txt': 'note\n' });
    git(folder, 'init', '-q');
    commitAll(folder);
    git(folder, 'branch', 'old/work');
    git(folder, 'pack-refs', '--all');
    disk.flush();

    await remove(await Refs.open(folder, createGit()));
    await disk.cut();

    const names = fs.readdirSync(join(folder, '.git'), { recursive: true });
    expect(names.filter((name) => name.endsWith('.lock'))).toEqual([]);
    expect(git(folder, 'branch', '--list', 'old/*')).toBe('');
  });
}
