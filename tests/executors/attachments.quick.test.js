/** Documents, pictures and voice notes that come with a request. */
import { existsSync, utimesSync, writeFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { cost } from '../../agents/api/views.ts';
import { execute } from '../../agents/execute.ts';
import { saveLoop } from '../../agents/loops/lifecycle.ts';
import { persist } from '../../agents/persist.ts';
import { shortLimit } from '../../agents/policy/limits.ts';
import { CommandSpending } from '../../agents/runtime/command-spending.ts';
import { createArtifacts } from '../../agents/store/artifacts.ts';
import { applyRetention } from '../../agents/upkeep/retention.ts';
import { verify } from '../../agents/verify.ts';
import { KEY, modelAt } from '../support/call-context.js';
import { modelServer } from '../support/model-server.js';
import { json } from '../support/models.js';
import { executorNamed } from '../support/open.js';
import { pdfOf } from '../support/pdf.js';
import { serve } from '../support/server.js';
import { stagedHome } from '../support/stage-by-stage.js';
import { PROVIDERS } from '../support/strict-providers.js';

const DAY = 86_400_000;
const LEASE = '# Lease\n\nThe rent is 950 euros a month.\n\n# Notice\n\nEither side may give three months of notice.\n';
const ZIP = Buffer.from('PK\x03\x04\x14\0\0\0', 'latin1');
const jpegOf = (bytes) => Buffer.concat([Buffer.from([0xff, 0xd8, 0xff, 0xe0]), Buffer.alloc(bytes, 'picture')]);

async function openHome(config = {}, extensions = {}) {
  const home = await stagedHome(extensions, config);
  vi.stubEnv('TEST_MODEL_KEY', KEY);
  onTestFinished(() => vi.unstubAllEnvs());
  home.runtime.settings.reload();
  return home;
}

async function homeWithRole(role, script, provider = 'openai-compatible') {
  const server = await modelServer(script);
  const home = await openHome({ agents: { models: { main: modelAt(server, provider) }, roles: { [role]: 'main' } } });
  return { home, server };
}

/** `files` are pairs of a name and its content. */
async function addWithFiles(home, request, ...files) {
  const artifacts = createArtifacts(home.store.folder, (text) => text);
  const attachments = await Promise.all(files.map(([name, content]) => artifacts.save(name, Buffer.from(content))));
  const id = await home.add(request);
  await home.takeIn();
  await home.store.transact((tx) => saveLoop(tx, { ...tx.loop(id), attachments }));
  return id;
}

async function runWithFiles(home, request, ...files) {
  const id = await addWithFiles(home, request, ...files);
  await home.drain();
  return home.show(id);
}

describe('a document', () => {
  const ask = (text) => ({ text, executor: 'research' });

  test.each([
    ['lease.md', LEASE, { line: 7 }],
    ['lease.txt', Buffer.from(`\ufeff${LEASE.replaceAll('\n', '\r\n')}`, 'utf16le'), { line: 7 }],
    ['Scan 1', pdfOf('The rent is 950 euros.', 'Either side may give three months of notice.'), { page: 2 }],
  ])('is searched, and cited by its own name: %s', async (name, content, place) => {
    const question = ask('What does this agreement say about notice?');
    const shown = await runWithFiles(await openHome(), question, [name, content]);
    expect(shown).toMatchObject({ status: 'done', untrusted: true });
    expect(shown.output.citations).toMatchObject([{ source: name, ...place }]);
    expect(shown.evidence[0].name).toBe(name);
  });

  test.each(['Summarise this', 'summarize this contract please', 'tl;dr', 'What are the key points?'])(
    'is quoted from its start for "%s" with no model, and the answer says so',
    async (text) => {
      const { summary } = await runWithFiles(await openHome(), ask(text), ['lease.md', LEASE]);
      expect(summary).toMatch(/950 euros.*three months.*A summary needs a model/s);
    },
  );

  test('is shown whole to a model, although the question shares no word with it', async () => {
    const claims = [{ text: 'Drei Monate.', passage: 2, quote: 'three months of notice' }];
    const { home, server } = await homeWithRole('research', () => json({ claims }));
    const shown = await runWithFiles(home, ask('Wie lang ist die Kündigungsfrist?'), ['lease.md', LEASE]);
    expect(server.calls[0].text).toContain('950 euros');
    expect(shown.summary).toBe('Drei Monate. [1]\n\n[1] lease.md:7\n    three months of notice');
  });

  test.each([
    ['offer.docx', ZIP, 'damaged or cut short'],
    ['letter.rtf', '{\\rtf1\\ansi Hello}', 'Rich Text Format'],
    ['scan.pdf', pdfOf('', ''), 'no text in it'],
    ['cut.pdf', '%PDF-1.4\n1 0 obj', 'damaged'],
    ['empty.txt', '', 'empty'],
  ])('that cannot be read fails at once, and says what can be: %s', async (name, content, cause) => {
    const { status, attempts, failure } = await runWithFiles(await openHome(), ask('Summarise this'), [name, content]);
    expect([status, attempts]).toEqual(['failed', 1]);
    expect(failure.message).toMatch(new RegExp(`^${name} could not be read: .*${cause}.*What can be read is`));
  });

  test('is told from another of its name, and whatever was not read is named', async () => {
    const files = [
      ['a.pdf', pdfOf('Cats purr.', '')],
      ['a.pdf', pdfOf('Dogs bark.')],
      ['b.zip', ZIP],
    ];
    const { output, summary } = await runWithFiles(await openHome(), ask('Summarise these'), ...files);
    expect(output.citations.map(({ source }) => source)).toEqual(['a.pdf', 'a.pdf (2)']);
    expect(summary).toMatch(/a.pdf.*Page 2 has no text.*b.zip could not be read/s);
  });

  test('has its quotes checked against the saved bytes', async () => {
    const home = await openHome();
    const id = await addWithFiles(home, ask('What is the rent?'), ['lease.md', LEASE]);
    const executed = await execute(home.runtime, await home.plan());
    writeFileSync(home.show(id).evidence[0].path, LEASE.replace('950', '590'));
    await persist(home.runtime, await verify(home.runtime, executed));
    expect(home.show(id).checks).toMatchObject([{ outcome: 'fail', detail: expect.stringContaining('damaged') }]);
  });

  test('is kept for as long as its loop is open, and `show` says if the executor will not read it', async () => {
    const home = await openHome({}, { executors: [executorNamed('blind')] });
    const waiting = await addWithFiles(home, { executor: 'blind', at: '+300d' }, ['later.md', 'Later.']);
    const done = await runWithFiles(home, ask('What is the rent?'), ['lease.md', LEASE]);
    const paths = [home.show(waiting), done].map(({ evidence }) => evidence[0].path);
    for (const path of paths) utimesSync(path, new Date('2030-05-14'), new Date('2030-05-14'));
    await applyRetention(home.store, home.runtime.settings);
    home.pass(170 * DAY);
    await applyRetention(home.store, home.runtime.settings);
    expect(paths.map((path) => existsSync(path))).toEqual([true, false]);
    expect(home.show(waiting).remarks).toEqual(['The blind executor does not read later.md.']);
  });
});

describe('a picture', () => {
  const REQUEST = { text: 'What is the total?', executor: 'picture' };
  const photo = jpegOf(3_000_000);

  test.each(PROVIDERS)(
    'reaches a model of %s, whose reading is unchecked, untrusted and stored without it',
    async (provider) => {
      const { home, server } = await homeWithRole('vision', () => json({ answer: '12.40 euros.' }), provider);
      // By the length of its base64, this picture would not fit in the budget.
      const shown = await runWithFiles(home, { ...REQUEST, budget: 0.5 }, ['photo.jpg', photo], ['terms.pdf', 'x']);
      expect(shown).toMatchObject({ status: 'done', grade: 'unproven', untrusted: true });
      expect(shown.summary).toMatch(/^12.40 euros.*nothing has checked it.*terms.pdf is no picture/s);
      expect(server.calls[0].text.includes(photo.toString('base64'))).toBe(true);
      expect(server.calls[0].text.includes('image/jpeg')).toBe(true);
      expect(shown.calls[0].prompt.bytes).toBeLessThan(3000);
    },
  );

  test.each([
    [400, 'this model does not support image input'],
    [404, 'No endpoints found that support image input'],
    [500, 'image input is not supported - hint: you may need to provide the mmproj'],
  ])('that a model refuses with %i fails at once, and says so', async (status, message) => {
    const { home, server } = await homeWithRole('vision', () => ({ status, error: { message } }));
    const shown = await runWithFiles(home, REQUEST, ['photo.jpg', jpegOf(10)]);
    expect([shown.status, shown.cost_usd, server.calls.length]).toEqual(['failed', 0, 1]);
    expect(shown.failure.message).toBe(`The model local refused the picture: ${status}, ${message}`);
  });

  test('is not done if the model says that it saw none, and is not sent if it is of a kind that none takes', async () => {
    const { home, server } = await homeWithRole('vision', () => json({ problem: 'I was given no picture.' }));
    const unseen = await runWithFiles(home, REQUEST, ['photo.jpg', jpegOf(10)]);
    expect(unseen).toMatchObject({ status: 'failed', untrusted: true, failure: { code: 'no_evidence' } });
    const unsent = await runWithFiles(home, REQUEST, ['IMG_1.HEIC', '\0\0\0 ftypheic']);
    expect(unsent.failure.message).toContain('IMG_1.HEIC cannot be read: a picture must be JPEG');
    expect(server.calls).toHaveLength(1);
  });
});

describe('a voice note', () => {
  const bytes = Buffer.concat([Buffer.from('OggS'), Buffer.alloc(5000, 0xfe)]);

  /** Outside any loop, as the conversation does it. */
  async function transcribe(reply, settings, policies) {
    const server = await serve((_, response) => response.json(...reply));
    const usual = { base_url: `${server.url}/v1/`, model: 'whisper-1', price_per_minute: 0.06 };
    const home = await openHome({ agents: { transcription: { ...usual, ...settings } }, policies });
    const { store, settings: current, callExecutor } = home.runtime;
    const call = {
      executor: { needs: ['model'] },
      subject: { loop: 'chat', attempt: 0, input: {}, workspace: null, untrusted: false },
      limit: shortLimit('Transcribing'),
      spending: new CommandSpending(store, current, 'chat'),
    };
    const outcome = await callExecutor(call, async ({ model }) => {
      return { kind: 'heard', text: await model.transcribe({ name: 'voice.oga', bytes, seconds: 30 }) };
    });
    return { outcome, requests: server.requests, spent: cost(home.runtime, 'model') };
  }

  test('is uploaded as a form, under a name that servers accept, and is paid for by the minute', async () => {
    const { outcome, requests, spent } = await transcribe([{ text: ' Call the\n bank.\n' }], {
      api_key_env: 'TEST_MODEL_KEY',
    });
    expect(outcome.text).toBe('Call the bank.');
    const [{ url, headers, body }] = requests;
    expect([url, headers.authorization]).toEqual(['/v1/audio/transcriptions', `Bearer ${KEY}`]);
    const form = await new Response(body, { headers }).formData();
    expect([form.get('model'), form.get('file').name, form.get('file').type]).toEqual([
      'whisper-1',
      'audio.ogg',
      'audio/ogg',
    ]);
    expect(Buffer.from(await form.get('file').arrayBuffer()).equals(bytes)).toBe(true);
    expect(spent.rows).toMatchObject([{ key: 'whisper-1', usd: 0.03, estimated_usd: 0 }]);
  });

  test('goes to a server that has no key without OpenAI’s', async () => {
    vi.stubEnv('OPENAI_API_KEY', 'sk-dummy-0123456789');
    const { requests } = await transcribe([{ text: 'Hello.' }]);
    expect(requests[0].headers.authorization.trim()).toBe('Bearer');
  });

  test.each([
    [[{ text: '' }], 'No words could be heard in voice.oga.', 0.03],
    [
      [{ error: { message: 'Incorrect API key' } }, 401],
      'voice.oga could not be transcribed: 401, Incorrect API key',
      0,
    ],
    [[{ error: 'failed to read audio data' }], 'failed to read audio data', 0.03],
  ])('that gives no words says why: %j', async (reply, message, usd) => {
    const { outcome, spent } = await transcribe(reply);
    expect(outcome.message).toContain(message);
    expect(spent.total.usd).toBe(usd);
  });

  test('is not sent if the budget cannot cover it', async () => {
    const { outcome, requests } = await transcribe([{ text: 'Hello.' }], {}, { budget: { per_day_usd: 0.01 } });
    expect([outcome.waiting_for, requests.length]).toEqual(['budget', 0]);
  });
});
