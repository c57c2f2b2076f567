/** What research says with no model: the closest passages, an opening, or that it has no answer. */
import { readFileSync, symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { writeLearnedFact, writeMemory } from '../../../agents/store/memory.ts';
import { passagesOf } from '../../../executors/research/search/passages.ts';
import { sentencesOf } from '../../../executors/research/search/sentences.ts';
import { embeddingsServer } from '../../support/embeddings-server.js';
import { pdfOf } from '../../support/pdf.js';
import { researchHome, siteOf } from '../../support/research.js';
import { SEED } from '../../support/seed.js';

const sample = (name) => readFileSync(new URL(`../../fixtures/documents/${name}`, import.meta.url));
const sourcesOf = ({ output }) => output.citations.map(({ source }) => source);
const DAMAGED = 'PK\x03\x04\0\0cut short';

describe('the closest passages', () => {
  test('are called so, are unproven, and start with the answering sentence even if the margin wraps it', async () => {
    const text =
      'The harbour was dredged last spring by a firm from the north. Dr. Lee says that the\nferry to the island leaves at 7.15 sharp. Tickets are sold on board.\n';
    const shown = await (await researchHome({ 'harbour.txt': text })).ask('When does the island ferry leave?');
    expect(shown).toMatchObject({ status: 'done', grade: 'unproven' });
    expect(shown.summary).toMatch(/^Closest passages:\n\n\[1\] harbour.txt:1\n {4}Dr. Lee says that the\n {4}ferry/);
  });

  test('come from a project’s docs before its tests and imports, unless the question is about tests', async () => {
    const home = await researchHome({
      'docs/setup.md': '# Setup\n\nEach failed upload is retried twice, with a pause between.\n',
      'src/upload.js': "import { retry } from './failed/upload-retry.js';\nimport { upload } from './upload.js';\n",
      'tests/upload.test.js': "test('a failed upload is retried', () => retried(failed(upload)));\n",
    });
    expect(sourcesOf(await home.ask('Is a failed upload retried?'))[0]).toBe('docs/setup.md');
    expect(sourcesOf(await home.ask('Which test has a failed upload?'))[0]).toBe('tests/upload.test.js');
  });

  test('are single rows of a table, and a note says that a total needs a model', async () => {
    const csv = 'Item,Amount\n"Taxi\nhome",12\nHotel,129\nLunch,9\nHotel,80\n';
    const home = await researchHome({ 'costs.csv': csv });
    expect((await home.ask('What is the total for hotels?')).hint).toContain('needs a model');
    const { output } = await home.ask('How much is the hotel amount?');
    expect(output.citations[0]).toEqual({ source: 'costs.csv', quote: 'Item: Hotel | Amount: 129', row: 3, line: 4 });
    expect(output.answer).toContain('no total was computed');
  });

  test('say first if no source has one of the question’s subjects', async () => {
    const home = await researchHome({ 'a.md': 'Employees have 28 days of paid annual leave.\n' });
    const { summary } = await home.ask('How many days of paid paternity leave do employees have?');
    expect(summary).toMatch(/^Closest passages, although no source has "paternity":/);
  });

  test('may give a figure without the word for its kind', async () => {
    const home = await researchHome({ 'a.md': 'My dentist is Dr Okafor, 030 998877.\n' });
    expect((await home.ask('What is my dentist’s phone number?')).status).toBe('done');
  });

  test('may be a memory, but not one of another workspace, nor one that is only proposed', async () => {
    const home = await researchHome();
    const { folder } = home.store;
    const { id } = writeMemory(folder, 'The staging server is on port 8443.', false);
    const source = { loop: 'abc', kind: 'note', at: '2030-01-01' };
    writeLearnedFact(folder, { id: 'other', text: 'The staging server is on port 1.', workspace: 'shop', source });
    writeLearnedFact(folder, { id: 'waiting', text: 'The staging server is on port 2.', proposed: true, source });
    const shown = await home.ask('Which port is the staging server on?');
    expect([shown.status, sourcesOf(shown)]).toEqual(['done', [`memory:${id}`]]);
  });
});

describe('with weak evidence', () => {
  test('the loop fails with a short reason, the nearest passages and advice', async () => {
    const { status, why, hint, failure } = await (await researchHome()).ask('Are backups encrypted?');
    expect(status).toBe('failed');
    expect(why).toBe(
      'There is no evidence for an answer in the 1 source that could be read. None mentions "encrypted".',
    );
    expect(failure.message).toMatch(/nearest passages.*\[1\] notes.md:5, under “Backups”\n {4}Backups are rotated/s);
    expect(hint).toContain('own words');
  });

  test.each(['hello', 'thank you', 'Tuesday', 'привет'])('"%s" is no question, wherever the word is', async (text) => {
    const home = await researchHome({
      'README.md': '# Greeter\n\nIt prints hello, thank you or привет.\n',
      'tests/hello.test.js': "expect(greet()).toBe('hello');\n",
    });
    expect(await home.ask(text)).toMatchObject({ status: 'failed', hint: expect.stringContaining('whole question') });
  });

  test('a word that heads a section, or an identifier, is enough', async () => {
    const home = await researchHome({ 'a.js': 'export const maxRetries = 3;\n' });
    expect(sourcesOf(await home.ask('backups'))).toEqual(['notes.md']);
    expect(sourcesOf(await home.ask('maxRetries'))).toEqual(['a.js']);
  });
});

describe('what was not read', () => {
  test('is named beside an answer, unless nobody would take it for a document', async () => {
    const files = { 'cut.docx': DAMAGED, 'scan.pdf': pdfOf(''), 'half.pdf': pdfOf('Cats.', ''), 'a.bin': '\0\x01' };
    const { summary } = await (await researchHome(files)).ask('How often are backups rotated?');
    expect(summary).toMatch(/cut.docx could not be read.*half.pdf: Page 2 has no text.*scan.pdf .* no text/s);
    expect(summary).not.toContain('a.bin');
  });

  test('is listed in a file if there is much of it, and a named source is shown all the same', async () => {
    const files = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`old/${100 + index}.docx`, DAMAGED]));
    const home = await researchHome(files);
    const { workspace } = home.files;
    const sources = [workspace, `${workspace}/old/129.docx`];
    const { summary, evidence } = await home.ask('How often are backups rotated?', { sources });
    expect(summary).toMatch(/Note: old\/129.docx could not be read.*21 more like these/s);
    expect(readFileSync(evidence.at(-1).path, 'utf8').match(/could not be read/g)).toHaveLength(30);
  });

  test('fails the loop if it is the file that the question names', async () => {
    const home = await researchHome({ 'My Contract.docx': DAMAGED, 'hint.md': 'Vacation days are in my contract.\n' });
    const { failure } = await home.ask('How many vacation days are in my contract.docx?');
    expect(failure).toMatchObject({
      code: 'unreadable',
      message: expect.stringMatching(/^My Contract.docx could not/),
    });
  });

  test.each(['lease.pdf', 'new-notes.md', 'old/notes.md'])(
    'fails it too if that file, %s, is not there',
    async (name) => {
      const { failure } = await (await researchHome()).ask(`How often are backups rotated in ${name}?`);
      expect(failure).toMatchObject({ code: 'missing_source', message: `${name} is not among the sources.` });
    },
  );

  test('includes a file that the sources only speak of, as a note', async () => {
    const home = await researchHome({ 'a.md': 'The export writes report.csv each night.\n' });
    expect((await home.ask('What writes report.csv?')).summary).toMatch(
      /each night.\n\nNote: The sources speak of report.csv, but no file of that name was read.$/,
    );
  });

  test.each(['', ' briefly', ', please', ' quickly', ' for me', ' using bullets'])(
    'fails "Summarise contract.pdf%s" even if the sources speak of that file',
    async (ending) => {
      const home = await researchHome({ 'lease.md': 'See contract.pdf for the rest.\n' });
      expect((await home.ask(`Summarise contract.pdf${ending}`)).failure.code).toBe('missing_source');
    },
  );

  test.each([
    'Summarise our robots.txt policy',
    'Summarise what robots.txt allows',
    'Summarise how robots.txt is to allow all',
    'Where is logo.png shown?',
    'How often are backups rotated in ../work/notes.md?',
    'Where is the logo shown in a.md/notes.md?',
  ])('does not include a name in "%s"', async (text) => {
    const about = 'Our robots.txt policy is to allow all.\n\n# Logo\n\nThe file logo.png is shown in the header.\n';
    const home = await researchHome({ 'a.md': about, 'logo.png': '\x89PNG\0\0' });
    expect(await home.ask(text)).toMatchObject({
      status: 'done',
      summary: expect.not.stringMatching(/not among|could not be read/),
    });
  });

  test('includes pictures, archives and links if there is no answer', async () => {
    const home = await researchHome({ 'codes.zip': DAMAGED });
    symlinkSync('notes.md', `${home.files.workspace}/lease.md`);
    expect((await home.ask('What is the alarm code?')).failure.message).toContain('lease.md (a link), codes.zip.');
  });
});

describe('a summary', () => {
  const FILES = {
    'README.md': '---\ntitle: x\n---\n<div><img src="a.png?b=1"></div>\n\n# Greeter\n\nIt greets people.\n',
    'docs/a.md': 'Start here.\n',
    'examples/README.md': 'An example.\n',
    'papers/2024.md': '# Lease of the flat\n\nThe parties agree as follows.\n\n## Pets\n\nThe lease allows cats.\n',
  };

  test.each([
    ['Summarise the lease', 'The parties agree as follows.'],
    ['summarise 2024.md in three bullet points', 'The parties agree as follows.'],
    ['Fasse 2024.md zusammen', 'The parties agree as follows.'],
    ['When you have time, summarise 2024.md', 'The parties agree as follows.'],
    ['Kannst du 2024.md zusammenfassen?', 'The parties agree as follows.'],
    ['Summarise the docs', 'Start here.'],
    ['Summarise this project', 'It greets people.'],
    ['What does this project do?', 'It greets people.'],
    ['Summarise the README', 'It greets people.'],
  ])('for "%s" is the opening of the document that is meant, and says so', async (text, quote) => {
    const { output } = await (await researchHome(FILES)).ask(text);
    expect(output.citations[0].quote).toBe(quote);
    expect(output.answer).toMatch(/^Opening passages.*A summary needs a model/s);
  });

  test.each([
    ['Summarise this project', 'project/build.sbt', 'README.md'],
    ['Give me an overview of this repo', 'overview/index.md', 'README.md'],
    ['What are the main points of this project?', 'main/notes.md', 'README.md'],
    ['Summarise this project', 'docs.md', 'README.md'],
    ['Check this repo and summarise it', 'check.sh', 'README.md'],
    ['Give me a one-page summary of this project', 'pages/index.js', 'README.md'],
    ['Give me a summary', 'SUMMARY.md', 'README.md'],
    ['Summarise the latest updates', 'update.sh', 'README.md'],
    ['Summarise this project’s posts', 'posts/first.md', 'posts/first.md'],
    ['Summarise the weekly folder', 'weekly/first.md', 'weekly/first.md'],
    ['Summarise the outline', 'outline.md', 'outline.md'],
    ['Give me a brief summary', 'brief.md', 'README.md'],
    ['Summarise the project', 'project/build.sbt', 'README.md'],
    ['Summarise the report in this repo', 'report.md', 'report.md'],
    ['Summarise the report', 'Annual report.md', 'Annual report.md'],
    ['Summarise the article', 'article.txt', 'article.txt'],
    ['Summarise the posts', '_posts/first.md', '_posts/first.md'],
  ])('for "%s", in a project that has %s, is of %s', async (text, path, source) => {
    const home = await researchHome({ ...FILES, [path]: 'Sales rose in the spring.\n' });
    expect(new Set(sourcesOf(await home.ask(text)))).toEqual(new Set([source]));
  });

  test('of "the PDF" is of the one that there is, however deep', async () => {
    const home = await researchHome({ ...FILES, 'papers/lease.pdf': pdfOf('The rent is due monthly.') });
    expect(sourcesOf(await home.ask('Summarise the PDF'))).toEqual(['papers/lease.pdf']);
  });

  test('that is not asked for in words is of the named file, and says that a named folder was left out', async () => {
    const home = await researchHome(FILES);
    const sources = ['README.md', 'papers'].map((name) => `${home.files.workspace}/${name}`);
    const shown = await home.ask('What does this say?', { sources });
    expect(new Set(sourcesOf(shown))).toEqual(new Set(['README.md']));
    expect(shown.summary).toContain('The files in a folder were left out.');
  });

  test.each([
    'How do I resume a cancelled subscription?',
    'What is the gist API rate limit?',
    'Where is the key?',
    'Is there a blog?',
    'Is a résumé required?',
    'Wie lang darf die Zusammenfassung sein?',
    'What is the limit?',
  ])('is not what "%s" asks for', async (text) => {
    const home = await researchHome(FILES);
    expect((await home.ask(text, { sources: [`${home.files.workspace}/papers/2024.md`] })).status).toBe('failed');
  });

  test('of something else than a folder’s only document fails', async () => {
    expect((await (await researchHome()).ask('Summarise the refund policy')).status).toBe('failed');
  });

  test('of a file and a folder covers both', async () => {
    const home = await researchHome(FILES);
    const sources = ['notes.md', 'papers'].map((name) => `${home.files.workspace}/${name}`);
    expect(new Set(sourcesOf(await home.ask('Summarise these', { sources })))).toEqual(
      new Set(['notes.md', 'papers/2024.md']),
    );
  });

  test('of one subject is the passages on it', async () => {
    const { output } = await (await researchHome(FILES)).ask('Summarise what is said about cats');
    expect(output.citations[0].quote).toBe('The lease allows cats.');
  });

  test('of a page starts in its article', async () => {
    const story = 'The harbour bridge opened again on Monday, after nine months in which its cables were replaced.';
    const html = `<title>Bridge</title><ul><li><a href="/in">Log in</a></li></ul><article><p>${story}</p></article>`;
    const site = await siteOf({ '/story': ['text/html', html] });
    const home = await researchHome({}, { policies: site.policies });
    expect((await home.ask(`Summarise ${site.url}/story`)).output.citations[0].quote).toBe(story);
  });
});

test.each([
  ['/a', 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet', 'costs.xlsx'],
  ['/download', 'application/octet-stream', 'costs.xlsx'],
  ['/costs.csv', 'text/plain', 'costs.csv'],
])('a document at %s, sent as %s, is read by its own reader', async (path, type, name) => {
  const site = await siteOf({ [path]: [type, sample(name)] });
  const home = await researchHome({}, { policies: site.policies });
  const { status, output } = await home.ask('What is the amount for Zürich?', { sources: [site.url + path] });
  expect([status, output.citations[0]]).toMatchObject([
    'done',
    { row: expect.any(Number), quote: expect.stringMatching(/^City: Zürich.*1,290.50/) },
  ]);
});

describe('with an embeddings model', () => {
  const FILES = { 'flat.md': 'The walls are white. Rent: 950.\n' };

  test('a question in another language is answered, and an unrelated one is not', async () => {
    const server = await embeddingsServer();
    const home = await researchHome(FILES, { agents: server.config() });
    expect((await home.ask('Miete?')).output.citations[0]).toMatchObject({ source: 'flat.md', quote: 'Rent: 950.' });
    expect((await home.ask('Haustiere?')).status).toBe('failed');
    expect(server.batches.flat().filter((text) => text.startsWith('## Lunch'))).toHaveLength(1);
  });

  test('that is down, the words still find the answer, and it says why', async () => {
    const server = await embeddingsServer();
    const home = await researchHome(FILES, { agents: server.config() });
    await server.close();
    expect((await home.ask('What is the rent?')).summary).toMatch(/Rent: 950.*Note: Search by meaning left out/s);
  });
});

test('sentences are in order, inside their passage, and leave out no letter but a heading’s', () => {
  const piece = fc.constantFrom(
    'Word',
    'and',
    '. ',
    '。',
    '\n',
    '\n\n',
    '- ',
    '\n\nA: 1 | B: 2.\n\n',
    'J. ',
    '😀',
    ' ',
    'x'.repeat(700),
  );
  const property = fc.property(
    fc.array(piece, { maxLength: 60 }),
    fc.constantFrom('markdown', 'code'),
    (pieces, kind) => {
      const document = { kind, text: pieces.join('') };
      const sentences = [...passagesOf(document)].flatMap((passage) => sentencesOf(document, passage));
      const texts = sentences.map(({ start, end }) => document.text.slice(start, end));
      const lettersOf = (text) => text.replace(/\P{L}/gu, '');
      expect(lettersOf(texts.join(''))).toBe(lettersOf(document.text));
      expect(texts.filter((text) => text !== text.trim() || text.length > 600 || !text.isWellFormed())).toEqual([]);
    },
  );
  fc.assert(property, { seed: SEED });
});
