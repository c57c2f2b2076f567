/** A note on a failed workflow, from the terminal and from Telegram, is in the next brief of its failed step. */
import { expect } from 'vitest';
import { codeHome, FIX_NOTE } from '../../support/projects.js';
import { sampledTest } from '../../support/sampling.js';
import { homeWithBot } from '../../support/telegram.js';

const NOTE = 'The word is fixed.';

sampledTest.for(['the terminal', 'Telegram'])('a note from %s', async (way) => {
  const home = codeHome(`grep -q '${NOTE}' && ${FIX_NOTE}`);
  const { home: other, bot } = await homeWithBot();
  home.write('.env', other.read('.env'));
  home.write('flow.json', JSON.stringify({ steps: [{ id: 'fix', text: 'fix the bug' }] }));
  const { id } = await home.exits(1, 'run', '--file', `${home.dir}/flow.json`);
  if (way === 'Telegram') bot.say(`/retry ${id} ${NOTE}`);
  else await home.json('retry', id, '--note', NOTE);
  await home.drain();
  const { status, children } = await home.show(id);
  expect(status).toBe('done');
  expect((await home.show(children[0].id)).notes).toEqual([NOTE]);
});
