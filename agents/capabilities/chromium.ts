/** Finds Chromium and starts it, trusting the owner's certificate authorities. */
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, BrowserType, LaunchOptions } from 'playwright';
import { needsSetup, Setback } from '../../executors/contract.ts';
import type { Blocked } from '../../schemas/index.ts';
import { ownersCertificates } from '../base/certificates.ts';
import { writeThrough } from '../base/disk.ts';
import { messageOf } from '../base/errors.ts';
import { type Env, findProgram } from '../base/programs.ts';
import { proxyFor, proxyVariables } from '../base/proxy-settings.ts';
import { newScratchFolder, removeFolders } from '../base/scratch.ts';

export const NO_CHROMIUM = needsSetup(
  'No Chromium was found.',
  'Install Chromium or Chrome, or run `npx playwright install chromium` in fileloop’s folder. Or set LOOP_CHROMIUM in the home’s .env.',
);

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const MAC_APPS = ['Chromium', 'Google Chrome'];

function macPrograms({ HOME }: Env): string[] {
  const folders = HOME ? ['/Applications', join(HOME, 'Applications')] : ['/Applications'];
  return folders.flatMap((folder) => MAC_APPS.map((app) => join(folder, `${app}.app/Contents/MacOS/${app}`)));
}

export async function findChromium(env: Env): Promise<string | undefined> {
  if (env.LOOP_CHROMIUM) return findProgram(env.LOOP_CHROMIUM, env.PATH);
  const { chromium } = await import('playwright');
  const candidates = [chromium.executablePath(), ...PROGRAMS, ...macPrograms(env)];
  return candidates.map((name) => findProgram(name, env.PATH)).find(Boolean);
}

/** For a window that the owner uses, which has no address guard. It is the proxy that `url` would go through. */
export function ownersProxyFor(url: string | undefined, env: Env): LaunchOptions['proxy'] {
  const proxy = proxyFor(URL.parse(url ?? '') ?? new URL('https://any.invalid'), env);
  if (!proxy) return undefined;
  const scheme = proxy.url.protocol.startsWith('socks') ? 'socks5:' : proxy.url.protocol;
  const { no_proxy: bypass } = proxyVariables(env);
  return {
    server: `${scheme}//${proxy.url.host}`,
    bypass,
    username: proxy.login?.user,
    password: proxy.login?.password,
  };
}

/**
 * Chromium reads no variable for certificates, so they go in a new profile, as the preference behind its
 * CACertificates policy. Every context of the browser inherits it, and chains and names are checked as usual.
 */
async function launchTrusting(chromium: BrowserType, certificates: string[], options: LaunchOptions): Promise<Browser> {
  const profile = newScratchFolder();
  const ca_certificates = certificates.map((pem) => pem.replace(/-----[A-Z ]+-----|\s/g, ''));
  writeThrough(join(profile, 'Default/Preferences'), JSON.stringify({ certificates: { ca_certificates } }));
  try {
    const context = await chromium.launchPersistentContext(profile, options);
    const browser = context.browser();
    if (!browser) throw new Error('Playwright gave no browser for the profile.');
    browser.on('disconnected', () => void removeFolders([profile]));
    return browser;
  } catch (error) {
    await removeFolders([profile]);
    throw error;
  }
}

function explainFailedStart(program: string, message: string): Blocked {
  // Playwright puts the second text in place of the first.
  if (/No usable sandbox|Chromium sandboxing failed/.test(message)) {
    const profile = `abi <abi/4.0>, profile fileloop-chromium "${realpathSync(program)}" flags=(unconfined) { userns, }`;
    return needsSetup(
      `${program} cannot make its own sandbox, since it may not create user namespaces. On Ubuntu, AppArmor forbids that.`,
      `Install Google Chrome’s package, which has an AppArmor profile, and set LOOP_CHROMIUM=google-chrome in the home’s .env. Or put \`${profile}\` in /etc/apparmor.d/fileloop-chromium, and run \`sudo systemctl reload apparmor\`. On Debian, install chromium-sandbox.`,
    );
  }
  // Playwright marks each line of Chromium's standard error with [err].
  const cause = /\[err\].*/.exec(message)?.[0] ?? message.split('\n')[0];
  return needsSetup(`${program} could not be started.`, `It said: ${cause}`);
}

/** It throws a `Setback` that waits for set-up if Chromium is missing or does not start. */
export async function launchChromium(env: Env, overrides: LaunchOptions): Promise<Browser> {
  const executablePath = await findChromium(env);
  if (!executablePath) throw new Setback(NO_CHROMIUM);
  const { chromium } = await import('playwright');
  const { PATH, HOME, DISPLAY, WAYLAND_DISPLAY, XAUTHORITY, XDG_RUNTIME_DIR } = env;
  const options = {
    executablePath,
    env: { PATH, HOME, DISPLAY, WAYLAND_DISPLAY, XAUTHORITY, XDG_RUNTIME_DIR },
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
    // Chromium's own sandbox refuses to run as root.
    chromiumSandbox: process.getuid?.() !== 0,
    ...overrides,
  };
  const certificates = ownersCertificates(env);
  try {
    return await (certificates.length ? launchTrusting(chromium, certificates, options) : chromium.launch(options));
  } catch (error) {
    throw new Setback(explainFailedStart(executablePath, messageOf(error)));
  }
}
