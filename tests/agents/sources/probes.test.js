import { expect, test } from 'vitest';
import { onGitHub } from '../../support/github.js';
import { DAY, writeFiles } from '../../support/home.js';
import { codeHome, commitAll, FIX_NOTE } from '../../support/projects.js';
import { sampledTest } from '../../support/sampling.js';
import { serve } from '../../support/server.js';

const probing = (probe, workspace) => codeHome(FIX_NOTE, { workspace, loops: { probes: { look: probe } } });
const titles = async (home) => (await home.json('list')).map(({ status, title }) => `${status}: ${title}`);

sampledTest('a proposal waits until it is accepted, and a rejected one does not come back', async () => {
  const home = probing({ kind: 'todo' });
  commitAll(writeFiles(home.workspace, { 'a.js': '// TODO: mend the note\nconst TODO = 1; # FIXME later\n' }));
  await home.drain();
  expect(await titles(home)).toEqual([
    'proposed: Resolve in a.js: TODO: mend the note',
    'proposed: Resolve in a.js: FIXME later',
  ]);
  const [wanted, unwanted] = await home.json('list');
  await home.json('accept', wanted.id);
  await home.json('reject', unwanted.id);
  commitAll(writeFiles(home.workspace, { 'a.js': '\n\n// TODO: mend the note\n# FIXME later\n' }));
  home.clockShiftMs = 2 * DAY;
  await home.drain();
  expect((await home.json('list', '--all')).map(({ status }) => status).sort()).toEqual(['cancelled', 'done']);
});

test.each([
  [{ kind: 'checks' }, 'Fix the failing check: grep -q fixed note.txt'],
  [{ kind: 'command', command: 'sed "s/^/What is /" note.txt' }, 'What is broken'],
  [{ kind: 'issues', label: 'bug' }, 'Fix #7: It leaks'],
  [{ kind: 'ci' }, 'Fix the failing CI workflow "test" on main: u'],
])('%j proposes what it finds', async (probe, title) => {
  const home = probing(probe);
  const runs = [
    ['test', 'failure'],
    ['lint', 'success'],
    ['lint', 'failure'],
  ].map(([name, conclusion]) => ({ name, conclusion, html_url: 'u' }));
  await onGitHub(home, {
    issues: [
      { number: 7, title: 'It leaks' },
      { number: 8, pull_request: {} },
    ],
    'actions/runs': { workflow_runs: runs },
  });
  await home.json('probe');
  expect(await titles(home)).toEqual([`proposed: ${title}`]);
});

sampledTest.each([
  ['outdated', 'Upgrade left from 1.0.0 to 2.0.0'],
  ['audit', 'Upgrade left out of 1.0.0, which has a vulnerability of high severity'],
])(
  '%s asks the real npm, and a registry that is down is reported, not taken for nothing found',
  async (kind, title) => {
    const versions = Object.fromEntries(['1.0.0', '2.0.0'].map((version) => [version, { name: 'left', version }]));
    const advisory = { id: 1, title: 't', url: 'u', severity: 'high', vulnerable_versions: '<2.0.0' };
    const registry = await serve(({ method }, response) =>
      response.json(
        method === 'POST' ? { left: [advisory] } : { name: 'left', 'dist-tags': { latest: '2.0.0' }, versions },
      ),
    );
    const home = probing(
      { kind },
      { allow_hosts: [registry.address], env: { npm_config_registry: registry.url, npm_config_fetch_retries: '0' } },
    );
    const manifest = { name: 'app', dependencies: { left: '1.0.0' } };
    const lock = { lockfileVersion: 3, packages: { '': manifest, 'node_modules/left': { version: '1.0.0' } } };
    commitAll(
      writeFiles(home.workspace, {
        'package.json': JSON.stringify(manifest),
        'package-lock.json': JSON.stringify(lock),
      }),
    );
    await home.json('probe');
    expect(await titles(home)).toEqual([`proposed: ${title}`]);
    await registry.close();
    for (const _ of [1, 2]) await home.exits(1, 'probe');
    expect(home.alerts()).toEqual([expect.stringContaining('The probe look is broken')]);
  },
);
