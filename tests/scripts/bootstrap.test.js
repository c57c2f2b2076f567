import { spawnSync } from 'node:child_process';
import { cpSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Home, ROOT, writeFiles } from '../support/home.js';

const BOOTSTRAP = 'scripts/setup/bootstrap.mjs';

test.each([
  ['after npm’s own install', '2020-01-01', false],
  ['when a pull has changed the lockfile since the install', '2020-01-03', true],
])('packages are installed for `prepare` only if they are stale: %s', (_when, lockChanged, installs) => {
  const { workspace: project } = new Home();
  cpSync(join(ROOT, BOOTSTRAP), join(project, BOOTSTRAP));
  writeFiles(project, {
    'package.json': '{ "name": "empty" }',
    'package-lock.json': '{ "name": "empty", "lockfileVersion": 3, "packages": { "": { "name": "empty" } } }',
    'node_modules/.package-lock.json': '{}',
    'node_modules/typescript/package.json': '{}',
  });
  const setTime = (path, day) => utimesSync(join(project, path), new Date(day), new Date(day));
  setTime('node_modules/.package-lock.json', '2020-01-02');
  setTime('package-lock.json', lockChanged);
  const { stderr } = spawnSync(process.execPath, [join(project, BOOTSTRAP), 'prepare'], { encoding: 'utf8' });
  expect(stderr.includes('Installing dependencies')).toBe(installs);
});
