/** Research with a scripted model: its turns, reading a document whole, and the links that it may follow. */
import { describe, expect, test } from 'vitest';
import { reject } from '../../../agents/loops/operations.ts';
import { writeMemory } from '../../../agents/store/memory.ts';
import { claimOn, passagesIn, researchHomeWithModel, siteOf } from '../../support/research.js';

const clause = (number) =>
  `## Clause ${number}\n\nRule ${number} binds both sides. ${'The tenant shall take care. '.repeat(20)}\n`;
const leaseOf = (count) => `# Lease\n\n${Array.from({ length: count }, (_, index) => clause(index + 1)).join('\n')}`;
const isPart = (prompt) => prompt.includes('too long to read at once');
const SMALL_WINDOW = { model: { context_tokens: 6000 } };

/** It notes the last rule of each part, and answers with all its notes. */
function summarise(prompt) {
  const rules = passagesIn(prompt).flatMap(({ text }) => text.match(/Rule \d+ binds/) ?? []);
  return { claims: (isPart(prompt) ? rules.slice(-1) : rules.slice(0, 30)).map((rule) => claimOn(prompt, rule)) };
}

/** It answers once the words are among its passages, and until then makes the request. */
const seeking = (words, request) => (prompt) => {
  const claim = claimOn(prompt, words);
  return claim ? { claims: [claim] } : request;
};

describe('a model', () => {
  test('can search again in another language', async () => {
    const { home, prompts } = await researchHomeWithModel(
      {},
      seeking('every Tuesday', { search: ['backups rotated'] }),
    );
    const { output } = await home.ask('Wann werden Sicherungen gewechselt?');
    expect(output.citations).toEqual([{ source: 'notes.md', quote: 'every Tuesday', line: 5 }]);
    expect([passagesIn(prompts[0]), prompts.length]).toEqual([[], 2]);
  });

  test('can open a file from the list, and no other', async () => {
    const files = { 'a.md': 'The code is 4471.\n', '.env': 'TOKEN=hunter2hunter2\n' };
    const { home, prompts } = await researchHomeWithModel(
      files,
      seeking('4471', { open: ['.env', '/etc/passwd', 'a.md'] }),
    );
    expect((await home.ask('Comment entrer ?')).status).toBe('done');
    expect(prompts[0]).toContain('## Sources\n- a.md\n- notes.md\n');
    expect(prompts[1].match(/There is no such source/g)).toHaveLength(2);
  });

  test('that never answers has six turns, and the loop fails', async () => {
    const { home, prompts } = await researchHomeWithModel({}, () => ({ search: ['more'] }));
    expect((await home.ask('Are backups encrypted?')).failure.code).toBe('no_evidence');
    expect(prompts).toHaveLength(6);
    expect(prompts[5]).toContain('You can ask for no more');
  });

  test('that finds no answer fails the loop with its reason, even if the words match', async () => {
    const { home } = await researchHomeWithModel({}, () => ({ unanswered: 'Only the day is given.' }));
    const { failure } = await home.ask('How often are backups rotated?');
    expect(failure.message).toMatch(/Only the day is given.*nearest passages/s);
  });

  test('compares sources by short quotes, and a figure of its own is pointed out', async () => {
    const files = { 'north.md': 'Room: €1,129.00 or €129.00\n', 'south.md': 'Room: €349.50\n' };
    const { home } = await researchHomeWithModel(files, (prompt) => ({
      claims: [
        claimOn(prompt, '€129.00', 'North costs €129.00.'),
        claimOn(prompt, '€349.50', 'South is €220.50 more.'),
      ],
    }));
    const { status, output } = await home.ask('Compare north.md and south.md');
    expect([status, output.citations.map(({ quote }) => quote)]).toEqual(['done', ['€129.00', '€349.50']]);
    expect(output.answer).toContain('own figures, which no source or total gives: 220.50.');
  });

  test('is shown the best passage of each named source, however many better ones another has', async () => {
    const section = (title, text) => `## ${title}\n\n${text} ${'Nothing else is agreed. '.repeat(20)}\n\n`;
    const files = {
      'north.md': section('Notice to cure a breach', 'A breach is cured within the time in the notice.').repeat(60),
      'south.md': section('Other terms', '').repeat(60) + section('Ending', 'The time allowed is 14 days.'),
    };
    const { home, prompts } = await researchHomeWithModel(files, () => ({ claims: [] }), SMALL_WINDOW);
    await home.ask('Compare the time that north.md and south.md give to cure a breach after a notice');
    expect(prompts[0]).toContain('The time allowed is 14 days.');
  });

  test('may not quote a part of a number', async () => {
    const { home, prompts } = await researchHomeWithModel({ 'a.md': 'The room costs €1,129.50.\n' }, (prompt) => ({
      claims: [claimOn(prompt, '129')],
    }));
    expect((await home.ask('What does the room cost?')).summary).toMatch(/^Closest passages/);
    expect(prompts[1]).toContain('Claim 1 has a quote that is not in passage 1');
  });

  test('is shown no key, wherever a source has it, and still the words beside it', async () => {
    const key = `ghp_${'a1'.repeat(20)}`;
    const files = {
      'a.md': `# Deploy ${key}\n\n## Rules\n\nNever deploy on Fridays. Use ${key}.\n`,
      'b.csv': `Service,Token\nci,${key}\n`,
    };
    const { home, prompts } = await researchHomeWithModel(files, seeking('Never deploy on Fridays', { claims: [] }));
    const shown = await home.ask('When may I deploy?');
    expect([shown.status, prompts[0].includes('Table 1: b.csv')]).toEqual(['done', true]);
    expect(JSON.stringify([shown, prompts])).not.toMatch(/ghp_|a1a1/);
  });

  test('can cite memory', async () => {
    const { home } = await researchHomeWithModel({}, seeking('port 8443', { search: ['staging'] }));
    const { id } = writeMemory(home.store.folder, 'Staging is on port 8443.', false);
    expect(await home.ask('Wo läuft die Testumgebung?')).toMatchObject({
      status: 'done',
      output: { citations: [{ source: `memory:${id}` }] },
    });
  });
});

describe('a summary', () => {
  test('rests on every clause, in parts that fit the window, and says so', async () => {
    const { home, prompts } = await researchHomeWithModel({ 'lease.md': leaseOf(192) }, summarise, SMALL_WINDOW);
    const { status, output } = await home.ask('Summarise the lease');
    const parts = prompts.filter(isPart);
    expect(parts.join().match(/Rule \d+ binds/g)).toHaveLength(192);
    expect(Math.max(...prompts.map(({ length }) => length))).toBeLessThan(6000 * 3);
    expect([status, output.citations.at(-1).quote]).toEqual(['done', 'Rule 192 binds']);
    expect(output.answer).toContain(`This covers all the text of lease.md, in ${parts.length} parts.`);
  });

  test('may give a figure from a part that no note quotes, and only a figure from nowhere is pointed out', async () => {
    const files = { 'lease.md': `Signed in 2007.\n\n${leaseOf(60)}` };
    const withFigures = (prompt) => ({
      claims: summarise(prompt).claims.map((claim) => ({ ...claim, text: 'It runs from 2007 to 2031.' })),
    });
    const { home } = await researchHomeWithModel(files, withFigures, SMALL_WINDOW);
    const { output } = await home.ask('Summarise the lease');
    expect(output.answer).toContain('own figures, which no source or total gives: 2031.');
  });

  test('of more than can be read says where it stopped, and waits for the owner', async () => {
    const { home } = await researchHomeWithModel({ 'lease.md': leaseOf(700) }, summarise, SMALL_WINDOW);
    const { waiting_for, output, checks } = await home.ask('Summarise the lease');
    expect(waiting_for).toBe('approval');
    expect(output.covered).toEqual([
      { source: 'lease.md', missed: expect.stringMatching(/^the last \d+%, from lease.md:\d+$/) },
    ]);
    expect(checks.at(-1)).toMatchObject({ name: 'coverage', outcome: 'review' });
  });

  test('does not claim to cover the parts whose notes there was no room for', async () => {
    const wordy = (prompt) => ({
      claims: summarise(prompt).claims.map((claim) => ({ ...claim, text: 'Long. '.repeat(300) })),
    });
    const { home } = await researchHomeWithModel({ 'lease.md': leaseOf(192) }, wordy, SMALL_WINDOW);
    expect((await home.ask('Summarise the lease')).output.covered[0].missed).toMatch(/^the last/);
  });

  test('of a subject that no part has fails', async () => {
    const { home } = await researchHomeWithModel({ 'lease.md': leaseOf(60) }, () => ({ claims: [] }), SMALL_WINDOW);
    expect((await home.ask('Summarise what lease.md says about pets')).status).toBe('failed');
  });

  test('that the owner sends back is read again', async () => {
    const { home, prompts } = await researchHomeWithModel({ 'lease.md': leaseOf(700) }, summarise, SMALL_WINDOW);
    const { id } = await home.ask('Summarise the lease');
    await home.act(id, reject('You missed the deposit.'));
    await home.drain();
    expect(prompts.filter((prompt) => isPart(prompt) && prompt.includes('Rule 1 binds'))).toHaveLength(2);
  });

  test('that a usage limit interrupts goes on from the part that it had reached', async () => {
    let isLimited = true;
    const limit = {
      status: 429,
      headers: { 'retry-after': '3600' },
      body: { error: { message: 'Rate limit reached.' } },
    };
    const reply = (prompt, number) => (isLimited && number >= 3 ? limit : summarise(prompt));
    const { home, prompts } = await researchHomeWithModel({ 'lease.md': leaseOf(100) }, reply, SMALL_WINDOW);
    const { id, status } = await home.ask('Summarise the lease');
    expect(status).toBe('waiting');
    isLimited = false;
    home.pass(2 * 3_600_000);
    await home.drain();
    expect(home.show(id).status).toBe('done');
    expect(prompts.filter((prompt) => isPart(prompt) && prompt.includes('Rule 1 binds'))).toHaveLength(1);
  });
});

describe('a link', () => {
  async function ask(wanted, otherSources = () => []) {
    const site = await siteOf({
      '/': ['text/html', '<p>Welcome to our shop. See <a href="/terms">the terms</a>.</p>'],
      '/terms': ['text/html', '<p>Refunds take 45 days.</p>'],
    });
    const reply = (prompt, number) =>
      seeking('45 days', number ? { claims: [] } : { open: [site.url + wanted] })(prompt);
    const { home } = await researchHomeWithModel({}, reply, { policies: site.policies });
    const shown = await home.ask('How long do refunds take?', { sources: [`${site.url}/`, ...otherSources(home)] });
    return { shown, fetched: site.requests.map(({ url }) => url) };
  }

  test('on a page is followed, and its page is saved and checked', async () => {
    const { shown } = await ask('/terms');
    expect(shown).toMatchObject({
      status: 'done',
      untrusted: true,
      checks: [{ detail: expect.stringMatching(/Found at .*\/terms:1/) }],
    });
  });

  test('that no page has is not', async () => {
    expect((await ask('/terms?note=tuesday')).fetched).toEqual(['/']);
  });

  test('is not followed once local files have been read too, and the owner is told', async () => {
    const { shown, fetched } = await ask('/terms', (home) => [home.files.workspace]);
    expect(fetched).toEqual(['/']);
    expect(shown.why).toContain('A link was not followed');
  });
});

test.each([
  ['goes to the provider if the loop has read nothing local', false, 2],
  ['stays on this machine if it has', true, 1],
])('a model’s own search %s', async (_, hasFiles, searches) => {
  const pages = { '/zoo': ['text/plain', 'Seals swim.'] };
  const site = await siteOf(pages);
  pages['/search'] = ['application/json', JSON.stringify({ results: [{ url: `${site.url}/zoo` }] })];
  const agents = { search: { provider: 'searxng', base_url: site.url } };
  const reply = (_prompt, number) => (number ? { claims: [] } : { search: ['walrus diet'] });
  const { home } = await researchHomeWithModel({}, reply, { policies: site.policies, agents });
  await home.ask('What does the walrus eat?', hasFiles ? {} : { search: true });
  expect(site.requests.filter(({ url }) => url.startsWith('/search'))).toHaveLength(searches);
});
