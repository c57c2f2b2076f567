import type { BrowserContext } from 'playwright';
import type { Blocked, PoliciesConfig } from '../../schemas/index.ts';
import type { BrowserProxy } from './web.ts';

export interface OpenBrowser extends Omit<BrowserProxy, 'url'> {
  context: BrowserContext;
  /** Keeps the context's cookies and storage in its profile. */
  saveProfile(): Promise<void>;
}

/** A Chromium whose every connection passes the address guard. It is closed when the step ends. */
export interface Browser {
  policy: PoliciesConfig['browser'];
  stepTimeoutMs: number;
  unavailable(): Promise<Blocked | null>;
  open(options: { profile?: string; device?: string }): Promise<OpenBrowser>;
  /** Throws a `Setback` unless policy allows the variable to be typed on that host. */
  secret(name: string, url: string): string;
}
