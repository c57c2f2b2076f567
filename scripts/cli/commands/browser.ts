import type { NewView } from '../../../schemas/index.ts';
import { oneOf, requireName } from '../arguments.ts';
import { command } from '../command.ts';
import { renderNew } from './new.ts';

export const browserCommand = command<NewView>({
  usage: 'browser <login> <profile> [url]',
  summary: 'log in by hand, and keep the session as a profile',
  group: 'Set up',
  view: 'new',
  examples: ['loop browser login shop https://shop.example.com'],
  async run({ open, args: [verb = '', profile, url] }) {
    oneOf('browser', verb, ['login']);
    const { logIn } = await import('../wizards/browser-login.ts');
    const { settings } = await open();
    return logIn(settings, requireName(profile), url);
  },
  render: renderNew,
});
