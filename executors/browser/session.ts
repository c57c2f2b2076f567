/** One visit: an open browser, the tab and frame that steps act on, and what the steps have collected. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Frame, Locator, Page } from 'playwright';
import type { Artifact, Data } from '../../schemas/index.ts';
import type { OpenBrowser } from '../capabilities/browser.ts';
import { Monitor } from '../shared/browser-monitor.ts';
import { readForms } from './fields.ts';
import { RequestGate } from './gate.ts';
import { TypedSecrets } from './typed-secrets.ts';
import type { BrowserAction, BrowserTools } from './types.ts';

const MAX_SETTLING_MS = 4000;
const POLL_MS = 40;

export class Session {
  /** Where selectors are looked for, if not in the page itself. */
  frame?: Frame;
  readonly extracted: Data = {};
  /** Downloads, and the screenshots that steps took. */
  readonly files: Artifact[] = [];

  private constructor(
    readonly action: BrowserAction,
    readonly tools: BrowserTools,
    readonly browser: OpenBrowser,
    readonly secrets: TypedSecrets,
    readonly gate: RequestGate,
    readonly monitor: Monitor,
    public page: Page,
  ) {}

  static async open(action: BrowserAction, tools: BrowserTools): Promise<Session> {
    const browser = await tools.browser.open(action.input);
    const { context } = browser;
    context.setDefaultTimeout(tools.browser.stepTimeoutMs);

    const secrets = new TypedSecrets();
    const hasProfile = action.input.profile !== undefined;
    const gate = new RequestGate(browser, tools.browser.policy, secrets, hasProfile);
    await gate.install();
    const monitor = new Monitor(context);
    const page = await context.newPage();
    return new Session(action, tools, browser, secrets, gate, monitor, page);
  }

  get scope(): Page | Frame {
    return this.frame ?? this.page;
  }

  /** The first element that matches. */
  find(selector: string): Locator {
    return this.scope.locator(selector).first();
  }

  /** Runs something that a person would do, so that what it sends counts as a submit. */
  async interact(act: () => Promise<unknown>): Promise<void> {
    const { scope } = this;
    this.gate.interaction = { scope, forms: await readForms(scope) };
    try {
      await act();
      await this.settle();
    } finally {
      this.gate.interaction = undefined;
    }
  }

  /** Waits until the network has been quiet for a moment, so that what a script renders is there. */
  async settle(): Promise<void> {
    const start = Date.now();
    while (Date.now() - start < MAX_SETTLING_MS) {
      if (this.gate.held || this.monitor.isQuiet(start)) return;
      await sleep(POLL_MS);
    }
  }
}
