import { existsSync } from 'node:fs';
import { LoopError } from '../../../agents/base/errors.ts';
import { launchChromium, profileFile, saveProfile } from '../../../agents/capabilities/browser.ts';
import type { Runtime } from '../../../agents/runtime/runtime.ts';
import { Setback } from '../../../executors/contract.ts';
import type { NewView } from '../../../schemas/index.ts';
import { ask, doneAsking } from '../ask.ts';

export async function logIn({ home, env }: Runtime, profile: string, url?: string): Promise<NewView> {
  const chromium = await launchChromium(env, { headless: false }).catch((error) => {
    if (!(error instanceof Setback)) throw error;
    throw new LoopError(
      'no_browser',
      error.message,
      `${error.outcome.hint} With no display, list the login request under browser.logins instead.`,
    );
  });
  const file = profileFile(home, profile);
  try {
    const context = await chromium.newContext({ viewport: null, storageState: existsSync(file) ? file : undefined });
    const page = await context.newPage();
    if (url) await page.goto(url);
    await ask('Log in in the window, leave it open, and press Enter here.');
    await saveProfile(context, file);
  } finally {
    doneAsking();
    await chromium.close();
  }
  return { created: [file], next: `give "profile": "${profile}" in a browser loop’s input` };
}
