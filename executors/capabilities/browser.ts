import type { BrowserContext } from 'playwright';
import type { Blocked, PoliciesConfig } from '../../schemas/index.ts';
import type { BrowserProxy } from './web.ts';

export interface OpenBrowser extends Omit<BrowserProxy, 'url'> {
  context: BrowserContext;
  /** Saves the context's cookies and storage to its profile. */
  saveProfile(): Promise<void>;
}

/** A Chromium that connects only to addresses that the network policy allows. It is closed when the step ends. */
export interface Browser {
  policy: PoliciesConfig['browser'];
  stepTimeoutMs: number;
  /** Why a browser could not be opened now, or null. */
  unavailable(): Promise<Blocked | null>;
  open(options: { profile?: string; device?: string }): Promise<OpenBrowser>;
  /** The value of a secret variable. Throws a `Setback` unless policy allows it to be typed on the URL's host. */
  secret(name: string, url: string): string;
}
