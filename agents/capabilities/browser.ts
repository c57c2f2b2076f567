/** Starts Chromium for an executor, with all of its traffic going through the address guard. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { BrowserContext, LaunchOptions } from 'playwright';
import type { Browser, OpenBrowser } from '../../executors/capabilities/browser.ts';
import { refuse } from '../../executors/shared/refusal.ts';
import type { PoliciesConfig } from '../../schemas/index.ts';
import { writeThrough } from '../base/disk.ts';
import type { Env } from '../base/programs.ts';
import { nearest } from '../base/text.ts';
import { duration } from '../base/time.ts';
import { findChromium, launchChromium, NO_CHROMIUM } from './chromium.ts';
import type { CallContext } from './context.ts';
import { createWeb } from './web/index.ts';

/** These keep WebRTC, QUIC and name look-ups from bypassing the proxy. */
const PROXY_ONLY_FLAGS = [
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-quic',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

/**
 * `<-loopback>` sends local addresses through the proxy too. Chromium tells its autofill service about each form that it
 * sees, so that host bypasses the proxy, where its name does not resolve.
 */
const proxySettings = (server: string): LaunchOptions['proxy'] => ({
  server,
  bypass: '<-loopback>,content-autofill.googleapis.com',
});

export const profileFile = (home: string, profile: string): string => join(home, 'secrets/profiles', `${profile}.json`);

export async function saveProfile(context: BrowserContext, file: string): Promise<void> {
  const state = await context.storageState();
  writeThrough(file, JSON.stringify(state), undefined, 0o600);
}

async function openBrowser(call: CallContext, profile?: string, device?: string): Promise<OpenBrowser> {
  const { devices } = await import('playwright');
  const deviceSettings = device ? devices[device] : undefined;
  if (device && !deviceSettings) {
    const message = `There is no device "${device}". Did you mean "${nearest(device, Object.keys(devices))}"?`;
    throw refuse('bad_input', message);
  }
  const { url, refusals, hangUp } = await createWeb(call).proxy();
  // Chromium's own background requests get a proxy that does not exist. Only the context's pages get the real one.
  const options = { proxy: proxySettings('http://nowhere.invalid'), args: PROXY_ONLY_FLAGS };
  const chromium = await launchChromium(call.env, options);
  call.onEnd(() => chromium.close());
  call.signal.addEventListener('abort', () => void chromium.close());
  const file = profile ? profileFile(call.home, profile) : undefined;
  const context = await chromium.newContext({
    ...deviceSettings,
    proxy: proxySettings(url),
    serviceWorkers: 'block',
    storageState: file && existsSync(file) ? file : undefined,
  });
  return {
    context,
    refusals,
    hangUp,
    async saveProfile() {
      if (file) await saveProfile(context, file);
    },
  };
}

function requireSecret({ secrets }: PoliciesConfig['browser'], env: Env, name: string, url: string): string {
  const { host, hostname } = new URL(url);
  const allowedHosts = Object.hasOwn(secrets, name) ? secrets[name] : undefined;
  const isAllowed = allowedHosts?.some((allowed) => allowed === host || allowed === hostname);
  const value = env[name];
  if (isAllowed && value) return value;
  const message = `${name} is not set, or may not be typed on ${host}.`;
  const hint = `Set it in .env, and list the host under browser.secrets.${name} in config/policies.yaml.`;
  throw refuse('secret_refused', message, hint);
}

export function createBrowser(call: CallContext): Browser {
  const policy = call.config.policies.browser;
  return {
    policy,
    stepTimeoutMs: duration(policy.step_timeout),
    async unavailable() {
      const executablePath = await findChromium(call.env);
      return executablePath ? null : NO_CHROMIUM;
    },
    open: ({ profile, device }) => openBrowser(call, profile, device),
    secret: (name, url) => requireSecret(policy, call.env, name, url),
  };
}
