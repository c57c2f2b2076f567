import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { filesIn, git, HOUR, Home, MINUTE, QUESTION, until } from '../support/home.js';
import { atEachWrite } from '../support/sampling.js';
import { homeWithBot, TEAM, TOKEN } from '../support/telegram.js';

const AUTO = { policies: { recipients: { team: { chat_id: TEAM, approval: 'auto' } } } };
const toTeam = ({ chat_id }) => chat_id === TEAM;
const message = (text) => ['--executor', 'messaging', '--input', JSON.stringify({ to: 'team', text })];

async function awaitingApproval(config) {
  const { home, bot } = await homeWithBot(config);
  const { id, approval } = await home.exits(3, 'run', 'tell team: deploy is done');
  return { home, bot, id, approval: approval.id };
}

describe('an approval', () => {
  test('shows what will happen, waits across processes, and works once', async () => {
    const { home, bot, id, approval } = await awaitingApproval();
    expect(bot.request.text).toMatch(new RegExp(`deploy is done[^]*· recipient[^]*/approve ${approval}`));
    home.clockShiftMs = 9 * HOUR;
    await home.drain();
    expect(bot.texts(TEAM)).toEqual([]);
    await home.json('approve', approval);
    expect((await home.error(1, 'approve', id)).code).toBe('already_approved');
    await Promise.all([home.drain(), home.drain(), home.drain()]);
    expect(bot.texts(TEAM)).toEqual(['deploy is done']);
    expect(await home.show(id)).toMatchObject({
      status: 'done',
      output: { to: 'team', text: 'deploy is done' },
      receipt: { approval },
    });
    expect(statSync(join(home.dir, 'secrets/signing.key')).mode & 0o777).toBe(0o600);
    await home.expectSound();
    home.write('secrets/signing.key', 'another');
    expect((await home.exits(1, 'audit')).faults.map(({ code }) => code)).toEqual(['bad_signature', 'bad_signature']);
  });

  test.each([
    ['before', false],
    ['after', true],
  ])('that expires %s it is given says so, and is asked for again on retry', async (_, given) => {
    const { home, bot, id, approval } = await awaitingApproval();
    if (given) await home.json('approve', approval);
    home.clockShiftMs = 73 * HOUR;
    await home.drain();
    expect((await home.error(1, 'approve', approval)).code).toBe('approval_expired');
    expect((await home.json('retry', id)).approval).toMatchObject({
      state: 'requested',
      id: expect.not.stringMatching(approval),
    });
    expect(bot.texts(TEAM)).toEqual([]);
  });

  test.each([
    ['text', (home, id) => home.edit(id, { text: 'tell team: deploy failed' }), 'deploy failed'],
    ['recipient', (home) => home.configure({ policies: { recipients: { team: { chat_id: -7 } } } }), 'chat -7'],
  ])('is void once the %s changes', async (_, change, shown) => {
    const { home, bot, id, approval } = await awaitingApproval();
    await home.json('approve', approval);
    change(home, id);
    await home.drain();
    await home.error(1, 'approve', approval);
    expect(await home.show(id)).toMatchObject({ waiting_for: 'approval', effect: expect.stringContaining(shown) });
    expect([...bot.texts(TEAM), ...bot.texts(-7)]).toEqual([]);
  });

  test('cannot be forged in files', async () => {
    const { home, bot, id, approval } = await awaitingApproval();
    const loop = JSON.parse(home.read(`state/loops/${id}.json`));
    home.edit(id, { status: 'open', waiting_for: null, approval: { ...loop.approval, state: 'granted' } });
    home.write(`state/records/${id}/1.approval-${approval}.json`, '{}');
    home.drop('approve.json', JSON.stringify({ approve: approval }));
    await home.drain();
    expect(home.rejected()).toHaveLength(3);
    expect((await home.show(id)).waiting_for).toBe('approval');
    expect(bot.texts(TEAM)).toEqual([]);
  });

  test('is not revived by a revert or a clone', async () => {
    const { home, bot, id } = await awaitingApproval();
    await home.json('approve', id);
    const [approved, copy] = [home.git('rev-parse', 'HEAD'), new Home()];
    git(copy.root, 'clone', '-q', home.state, copy.state);
    await home.drain();
    home.git('reset', '--hard', approved);
    await home.drain();
    for (const file of ['.env', 'config/policies.yaml']) copy.write(file, home.read(file));
    await copy.json('resume');
    await copy.drain();
    expect((await copy.show(id)).status).toBe('uncertain');
    await copy.json('resolve', id, '--again');
    await copy.drain();
    expect((await copy.show(id)).waiting_for).toBe('approval');
    expect(bot.texts(TEAM)).toHaveLength(1);
  });

  test('that is rejected with a reason leads to a new attempt, and without one cancels', async () => {
    const { home, id } = await awaitingApproval();
    await home.json('reject', id, 'too', 'curt');
    await home.drain();
    expect(JSON.parse(home.read(`state/records/${id}/2.action.json`)).brief).toContain('too curt');
    expect((await home.show(id)).waiting_for).toBe('answer');
    await home.json('answer', id, 'The deploy went well.');
    await home.drain();
    expect((await home.show(id)).effect).toContain('The deploy went well.');
    expect((await home.json('reject', id)).status).toBe('cancelled');
  });

  test.each([['cancel'], ['pause']])('is no use after %s', async (command) => {
    const { home, bot, id } = await awaitingApproval();
    await home.json('approve', id);
    await home.json(command, ...(command === 'cancel' ? [id] : []));
    await home.drain();
    expect(bot.texts(TEAM)).toEqual([]);
  });
});

describe('a rule', () => {
  const rule = (when, then) => ({ when, then, why: 'house rule' });

  test('holds a result for review, and the owner’s approval is its check', async () => {
    const home = new Home({
      policies: { rules: [rule({ executor: 'research' }, 'review'), rule({ recipient: 'team' }, 'block')] },
    });
    const { id } = await home.exits(3, 'run', QUESTION);
    const loop = await home.json('approve', id);
    expect([loop.status, loop.checks.at(-1).name]).toEqual(['done', 'owner']);
    await home.expectSound();
  });

  test('that is added after approval still blocks; one that warns does not', async () => {
    const { home, bot, id } = await awaitingApproval({ policies: { rules: [rule({ recipient: 'team' }, 'warn')] } });
    expect(bot.request.text).toContain('Warning: house rule');
    await home.json('approve', id);
    home.configure({ policies: { ...AUTO.policies, rules: [rule({ recipient: 'team' }, 'block')] } });
    await home.drain();
    expect(await home.show(id)).toMatchObject({ status: 'failed', why: 'Blocked by policy: house rule' });
    expect(bot.texts(TEAM)).toEqual([]);
  });
});

describe('a send', () => {
  test.each([
    ['--happened', 1],
    ['--again', 2],
  ])('whose reply is dropped is uncertain until resolved with %s', async (flag, copies) => {
    const { home, bot } = await homeWithBot(AUTO);
    bot.failOnce(toTeam, 'drop');
    const { id, status } = await home.exits(3, 'run', 'tell team: hi');
    await home.drain();
    expect([status, bot.texts(TEAM).length]).toEqual(['uncertain', 1]);
    expect(bot.texts()).toEqual([expect.stringContaining(`/resolve ${id} happened`)]);
    expect((await home.error(1, 'cancel', id)).code).toBe('too_late');
    await home.json('resolve', id, flag);
    await home.drain();
    expect([(await home.show(id)).status, bot.texts(TEAM).length]).toEqual(['done', copies]);
    await home.expectSound();
  });

  test('to a server that is down is retried, and other work goes on', async () => {
    const { home, bot } = await homeWithBot(AUTO);
    await bot.server.close();
    const { id, waiting_for } = await home.exits(3, 'run', 'tell team: hi');
    expect(waiting_for).toBe('retry');
    await home.json('run', QUESTION);
    expect((await home.json('status')).warnings).toEqual([expect.stringContaining('cannot be reached')]);
    await bot.start(bot.server.port);
    home.clockShiftMs = 2 * MINUTE;
    await home.drain();
    expect(await home.show(id)).toMatchObject({ status: 'done', attempts: 1 });
    expect([bot.texts(TEAM).length, bot.texts().length]).toEqual([1, 2]);
  });

  test('in four parts, whose third is rate-limited, goes on from there after the delay', async () => {
    const { home, bot } = await homeWithBot(AUTO);
    const text = ['a', 'b', 'c', 'd'].map((letter) => letter.repeat(4096)).join('');
    bot.failOnce((call) => call.text?.startsWith('c'), [429, 'Too Many Requests', { retry_after: 600 }]);
    const { id } = await home.exits(3, 'run', ...message(text));
    for (const [minutes, parts] of [
      [9, 2],
      [11, 4],
    ]) {
      home.clockShiftMs = minutes * MINUTE;
      await home.drain();
      expect(bot.texts(TEAM)).toHaveLength(parts);
    }
    expect(bot.texts(TEAM).join('')).toBe(text);
    expect((await home.show(id)).receipts).toHaveLength(4);
  });

  test('of markup and emoji arrives whole, as text, with no preview', async () => {
    const { home, bot } = await homeWithBot(AUTO);
    const text = `${'<b>_x_*'.repeat(585)}👨‍👩‍👧\`\`\`js${'&y'.repeat(2950)}`;
    await home.json('run', ...message(text));
    expect(bot.texts(TEAM).join('')).toBe(text);
    expect(bot.texts(TEAM)[1]).toMatch(/^👨‍👩‍👧/u);
    expect(bot.sent.every((call) => call.document || JSON.parse(call.link_preview_options).is_disabled)).toBe(true);
  });

  test.each([
    [[400, 'chat not found'], { status: 'failed' }],
    [[403, 'bot was kicked'], { status: 'failed', attempts: 1 }],
    [[401, `Unauthorized ${TOKEN}`], { waiting_for: 'setup' }],
    [[500, `Internal error at /bot${TOKEN}`], { status: 'uncertain' }],
    [[400, 'migrated', { migrate_to_chat_id: -100999 }], { status: 'done', receipt: { detail: { chat_id: -100999 } } }],
  ])('that gets %j ends as %j, and the token is kept nowhere', async (fault, expected) => {
    const { home, bot } = await homeWithBot(AUTO);
    bot.failOnce(toTeam, fault);
    const { stdout, stderr } = await home.loop('run', 'tell team: hi', '--json');
    expect(JSON.parse(stdout)).toMatchObject(expected);
    const kept = filesIn(home.state).map((file) => readFileSync(file, 'latin1'));
    expect([stdout, stderr, home.git('log', '-p'), ...kept, ...bot.texts()].join()).not.toContain('dummy-token');
  });

  test.each([
    ['tell nobody: hi', 'recipient'],
    [`tell team: it is ${TOKEN}`, 'secrets'],
    [`tell team: ${'x'.repeat(40_001)}`, 'length'],
  ])('that fails a check never goes (%#)', async (text, name) => {
    const { home, bot } = await homeWithBot(AUTO);
    const { checks } = await home.exits(1, 'run', text);
    expect(checks.filter(({ outcome }) => outcome === 'fail')).toMatchObject([{ name }]);
    expect(bot.texts(TEAM)).toEqual([]);
  });

  test('that is on its way is never reconciled or cancelled while its holder lives', async () => {
    const { home, bot } = await homeWithBot(AUTO);
    let hanging = false;
    bot.failOnce((call) => {
      hanging ||= toTeam(call);
      return hanging;
    }, 'hang');
    const id = await home.enqueue('tell team: hi');
    const holder = home.start(['cycle']);
    await until(() => hanging);
    expect((await home.error(1, 'cancel', id)).code).toBe('too_late');
    expect((await home.drain()).idle).toBe(true);
    holder.child.kill('SIGKILL');
    await holder;
    expect((await home.drain()).steps).toMatchObject([{ step: 'reconcile', status: 'uncertain' }]);
  });

  test('killed at any write arrives at most once, and is done only if it did', async () => {
    const { home, bot, id } = await awaitingApproval();
    await home.json('approve', id);
    await atEachWrite(home, ['cycle'], { size: 6, reset: () => bot.sent.splice(0) }, async (run) => {
      await run();
      for (const _ of [1, 2]) await home.drain();
      const { status } = await home.show(id);
      expect([`done 1`, 'uncertain 0', 'uncertain 1']).toContain(`${status} ${bot.texts(TEAM).length}`);
      expect(bot.texts().filter((text) => !text.startsWith('(repeat)')).length).toBeLessThanOrEqual(1);
      expect(bot.texts().length).toBeGreaterThanOrEqual(1);
      await home.expectSound();
    });
  }, 1_800_000);
});

test('a reminder goes to the owner at its time, with no approval and no second notice', async () => {
  const { home, bot } = await homeWithBot();
  home.setClock('2030-05-01T15:00:00Z');
  for (const text of [
    'remind me tomorrow at 9 to call the bank',
    'Please remind me to call the bank tomorrow at 9am.',
  ]) {
    expect(await home.exits(3, 'run', text)).toMatchObject({ at: '2030-05-02T09:00:00.000Z', input: { to: 'owner' } });
  }
  home.setClock('2030-05-02T09:00:10Z');
  await home.drain();
  expect(bot.texts()).toEqual(['Reminder: call the bank', 'Reminder: call the bank']);
  expect((await home.error(2, 'run', 'remind me next blue moon to rest')).code).toBe('bad_time');
});
