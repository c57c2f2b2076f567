import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createSecrets } from '../../agents/base/secrets.ts';
import { createFiles } from '../../agents/capabilities/files.ts';
import { verify } from '../../executors/research/verify.ts';
import { Home, writeFiles } from '../support/home.js';
import { pdfOf } from '../support/pdf.js';

test.each([
  [
    'guide.txt',
    Buffer.from('\ufeffIntro\r\n=====\r\nHello.\r\n\r\nZoo\r\n===\r\nThe walrus eats herring.\r\n', 'utf16le'),
    { line: 7, section: 'Zoo' },
  ],
  [
    'old.txt',
    Buffer.from('The walrus eats herring at the caf\xe9.', 'latin1'),
    { line: 1, quote: 'The walrus eats herring at the café.' },
  ],
  ['zoo.js', '// The walrus eats herring.\nexport const walrusDiet = 1;\n', { line: 1 }],
  [
    'zoo.html',
    '<html><script>walrus eats code</script>\n<p hidden>The walrus eats lies.</p>\n<p>The <b>walrus</b>\n eats herring &amp; cod.</p>',
    { line: 3, quote: 'The walrus eats herring & cod.' },
  ],
  ['zoo.pdf', pdfOf('A cover page.', 'The walrus eats herring.'), { page: 2 }],
])('%s is searched and cited at its place', async (source, content, place) => {
  const home = new Home();
  writeFiles(home.workspace, { [source]: content, 'broken.pdf': '%PDF-1.4 nothing' });
  const { output } = await home.json('run', 'What does the walrus eat?');
  expect(output.citations).toMatchObject([{ source, quote: expect.stringContaining('eats herring'), ...place }]);
});

test('ignored, binary, secret and outside files are never searched', async () => {
  const home = new Home();
  const fact = 'The walrus password is herring.';
  const files = [
    '.env',
    '.env.local',
    'deploy.pem',
    'secrets.yaml',
    'build/out.txt',
    'sub/skip.log',
    'node_modules/x/README.md',
  ];
  writeFiles(home.workspace, {
    ...Object.fromEntries(files.map((name) => [name, fact])),
    '.gitignore': 'build/\n',
    'sub/.gitignore': '*.log\r\n',
    'data.bin': `\0\x01\x02${fact}`,
  });
  symlinkSync(writeFiles(join(home.root, 'outside'), { 'a.txt': fact }), join(home.workspace, 'linked'));
  symlinkSync(join(home.workspace, '.env'), join(home.workspace, 'plain.txt'));
  const ask = async (...args) => (await home.exits(1, 'run', 'What is the walrus password?', ...args)).failure;

  expect(await ask()).toMatchObject({ code: 'no_evidence', message: expect.stringContaining('no evidence') });
  // By now the home's state holds the question itself.
  expect((await ask('--workspace', home.dir)).code).toBe('no_evidence');
  for (const source of ['.env', 'plain.txt', home.state])
    expect((await ask('--input', JSON.stringify({ sources: [source] }))).code).toBe('forbidden_source');
});

test('a question that shares only a word with the sources has no evidence', async () => {
  const loop = await new Home().exits(1, 'run', 'Which wine goes with lunch in Bordeaux?');
  expect(loop).toMatchObject({ status: 'failed', attempts: 1, output: null, failure: { code: 'no_evidence' } });
});

test('a file can be asked for by its name', async () => {
  const home = new Home();
  writeFiles(home.workspace, { 'notes/monday.md': 'We agreed to ship.\n', 'notes/tuesday.md': 'We agreed to wait.\n' });
  expect((await home.json('run', "summarise Monday's notes")).output.citations[0]).toMatchObject({
    source: 'notes/monday.md',
    quote: 'We agreed to ship.',
  });
});

test('the verifier fails a quote that is invented, misplaced or from out of bounds', async () => {
  const { workspace } = new Home();
  const quote = 'Lunch is served at noon.';
  const citations = [
    { source: 'notes.md', quote, line: 9 },
    { source: 'notes.md', quote, line: 2 },
    { source: 'notes.md', quote: 'Lunch is free.', line: 9 },
    { source: '/etc/passwd', quote: 'root', line: 1 },
  ];
  const tools = { files: createFiles([workspace], []), secrets: createSecrets({}) };
  const checks = await verify(
    { workspace: { path: workspace }, plan: {} },
    { output: { citations }, evidence: [] },
    tools,
  );
  expect(checks.map(({ outcome }) => outcome)).toEqual(['pass', 'fail', 'fail', 'fail']);
});
