import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { BrowserContext, Browser as Chromium, LaunchOptions } from 'playwright';
import type { Browser } from '../../executors/capabilities/browser.ts';
import { failed, needsSetup, Setback } from '../../executors/contract.ts';
import { writeThrough } from '../base/disk.ts';
import type { Env } from '../base/programs.ts';
import { findProgram } from '../base/programs.ts';
import { nearest } from '../base/text.ts';
import { duration } from '../base/time.ts';
import type { CallContext } from './context.ts';
import { createWeb } from './web/index.ts';

export const NO_CHROMIUM = needsSetup(
  'No Chromium was found.',
  'Install Chromium, or set LOOP_CHROMIUM in the home’s .env.',
);

/** Neither WebRTC nor name look-ups may go round the proxy. */
const CONFINING = [
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-quic',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

/** No name resolves outside the proxy, so Chromium cannot tell its autofill service about each form that it sees. */
const through = (server: string): LaunchOptions['proxy'] => ({
  server,
  bypass: '<-loopback>,content-autofill.googleapis.com',
});

export async function findChromium(env: Env): Promise<string | undefined> {
  if (env.LOOP_CHROMIUM) return findProgram(env.LOOP_CHROMIUM, env.PATH);
  const candidates = [
    (await import('playwright')).chromium.executablePath(),
    'chromium',
    'chromium-browser',
    'google-chrome',
    'google-chrome-stable',
  ];
  return candidates.map((name) => findProgram(name, env.PATH)).find(Boolean);
}

export async function launchChromium(env: Env, options: LaunchOptions): Promise<Chromium> {
  const executablePath = await findChromium(env);
  if (!executablePath) throw new Setback(NO_CHROMIUM);
  const { PATH, HOME, DISPLAY, WAYLAND_DISPLAY, XAUTHORITY, XDG_RUNTIME_DIR } = env;
  const own = {
    executablePath,
    env: { PATH, HOME, DISPLAY, WAYLAND_DISPLAY, XAUTHORITY, XDG_RUNTIME_DIR },
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  };
  // Chromium's own sandbox refuses to run as root.
  return (await import('playwright')).chromium
    .launch({ ...own, chromiumSandbox: process.getuid?.() !== 0, ...options })
    .catch((error: Error) => {
      throw new Setback(
        needsSetup(
          `${executablePath} could not be started.`,
          `It said: ${/\[err\].*/.exec(error.message)?.[0] ?? error.message.split('\n')[0]}`,
        ),
      );
    });
}

export const profileFile = (home: string, profile: string): string => join(home, 'secrets/profiles', `${profile}.json`);

export const saveProfile = async (context: BrowserContext, file: string): Promise<void> =>
  writeThrough(file, JSON.stringify(await context.storageState()), undefined, 0o600);

export function createBrowser(setting: CallContext): Browser {
  const { runtime, signal, onEnd } = setting;
  const { env, home } = runtime;
  const policy = runtime.config.policies.browser;
  return {
    policy,
    stepTimeoutMs: duration(policy.step_timeout),
    unavailable: async () => ((await findChromium(env)) ? null : NO_CHROMIUM),
    async open({ profile, device }) {
      const { devices } = await import('playwright');
      if (device && !devices[device]) {
        const message = `There is no device "${device}". Did you mean "${nearest(device, Object.keys(devices))}"?`;
        throw new Setback(failed({ code: 'bad_input', message, retryable: false }));
      }
      const { url, refusals, hangUp } = await createWeb(setting).proxy();
      // What Chromium asks of its makers by itself goes nowhere. Only the context's pages get the real proxy.
      const chromium = await launchChromium(env, { proxy: through('http://nowhere.invalid'), args: CONFINING });
      onEnd(() => chromium.close());
      signal.addEventListener('abort', () => void chromium.close());
      const file = profile && profileFile(home, profile);
      const context = await chromium.newContext({
        ...(device && devices[device]),
        proxy: through(url),
        serviceWorkers: 'block',
        storageState: file && existsSync(file) ? file : undefined,
      });
      return { context, refusals, hangUp, saveProfile: async () => (file ? saveProfile(context, file) : undefined) };
    },
    secret(name, url) {
      const { host, hostname } = new URL(url);
      const value =
        Object.hasOwn(policy.secrets, name) &&
        policy.secrets[name]?.some((each) => each === host || each === hostname) &&
        env[name];
      if (value) return value;
      throw new Setback(
        failed({
          code: 'secret_refused',
          message: `${name} is not set, or may not be typed on ${host}.`,
          hint: `Set it in .env, and list the host under browser.secrets.${name} in config/policies.yaml.`,
          retryable: false,
        }),
      );
    },
  };
}
