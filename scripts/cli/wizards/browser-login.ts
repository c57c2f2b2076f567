/** `loop browser login`: opens a window in which the user logs in, and saves the session as a profile. */

import { existsSync } from 'node:fs';
import { type Env, LoopError } from '../../../agents/api/basics.ts';
import type { Settings } from '../../../agents/api/home.ts';
import { launchChromium, ownersProxyFor, profileFile, Setback, saveProfile } from '../../../agents/api/setup.ts';
import type { NewView } from '../../../schemas/index.ts';
import { ask, closeInput } from '../ask.ts';

async function launchVisibleBrowser(env: Env, url?: string): ReturnType<typeof launchChromium> {
  try {
    return await launchChromium(env, { headless: false, proxy: ownersProxyFor(url, env) });
  } catch (error) {
    if (!(error instanceof Setback)) throw error;
    const hint = `${error.outcome.hint} With no display, list the login request under browser.logins instead.`;
    throw new LoopError('no_browser', error.message, hint);
  }
}

export async function logIn({ home, env }: Settings, profile: string, url?: string): Promise<NewView> {
  const chromium = await launchVisibleBrowser(env, url);
  const file = profileFile(home, profile);
  try {
    const context = await chromium.newContext({ viewport: null, storageState: existsSync(file) ? file : undefined });
    const page = await context.newPage();
    if (url) await page.goto(url);
    await ask('Log in in the window, leave it open, and press Enter here.');
    await saveProfile(context, file);
  } finally {
    closeInput();
    await chromium.close();
  }
  return { created: [file], next: `give "profile": "${profile}" in a browser loop’s input` };
}
