import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findZone } from '../../scripts/cli/wizards/surroundings.ts';
import { Home, QUESTION } from '../support/home.js';
import { BotApi, OWNER, TOKEN } from '../support/telegram.js';

test('init --telegram asks for the folder and the zone until they are good, so that the first message works', async () => {
  const bot = await new BotApi().start();
  const home = new Home({}, { TELEGRAM_API_URL: bot.server.url, TELEGRAM_AUTHORIZED_USER_IDS: `${OWNER}` });
  const folder = realpathSync(join(home.dir, '../work'));
  const answers = [TOKEN, join(folder, 'missing'), `'${folder}'`, 'Atlantis', 'new york'];
  const first = await home.start(['init', '--telegram'], { stdin: `${answers.join('\n')}\n` });
  expect([first.code, first.stdout]).toEqual([0, expect.stringMatching(/nor a folder[\s\S]*"Atlantis"/)]);
  expect(home.read('config/policies.yaml')).toMatch(/^timezone: "?America\/New_York/m);
  expect(bot.commands.map(({ command }) => command)).toContain('schedules');

  bot.say(QUESTION);
  await home.drain();
  expect(bot.texts().at(-1)).toContain('every Tuesday');

  bot.faults.push(({ method }) => method === 'setMyCommands' && [500, 'Internal Server Error']);
  const second = await home.start(['init', '--telegram'], { stdin: '' });
  expect([second.code, second.stderr.includes('?')]).toEqual([0, false]);
});

test('a zone is found by its name or its city, and never by an abbreviation', () => {
  const found = ['europe/berlin', 'São Paulo', 'utc', 'BST', '+02:00', 'Munich'].map(findZone);
  expect(found).toEqual(['Europe/Berlin', 'America/Sao_Paulo', 'UTC', undefined, undefined, undefined]);
  expect(findZone('Kolkata')).toMatch(/^Asia\/(Kolkata|Calcutta)$/);
});
