/** One visit. Every request that could change something is held back here, unless policy lists it or it is approved. */
import type { Frame, Page, Request, Route } from 'playwright';
import type { Artifact, BrowserInput, Data, Submit } from '../../schemas/index.ts';
import type { OpenBrowser } from '../capabilities/browser.ts';
import { isListed, isSameSite } from './addresses.ts';
import { type FormState, READ_FORMS, visibleFields } from './fields.ts';
import type { BrowserTools, Capture } from './types.ts';

export type Held = Pick<Submit, 'method' | 'url' | 'fields'>;

const LONGEST_TEXT = 100_000;
const QUIET_MS = 400;
const LONGEST_SETTLING_MS = 4000;

export class Session {
  page!: Page;
  /** Where selectors are looked for, if not in the page itself. */
  frame?: Frame;
  dialog = 'dismiss';
  readonly extracted: Data = {};
  readonly files: Artifact[] = [];
  /** Lines for the approval, on what is being uploaded. */
  readonly uploads: string[] = [];
  /** From each secret that was typed to its name, and where. */
  readonly typed = new Map<string, { name: string; selector: string }>();
  /** The first request that a step tried to send, and did not. */
  held?: Held;
  /** Decides on that request. By default, none goes. */
  letsThrough: (held: Held) => boolean = () => false;
  sent?: Request;
  loggedIn = false;
  private forms?: FormState;
  private readonly statuses = new WeakMap<Page, number>();
  private readonly pending = new Set<Request>();
  private lastActivity = 0;

  private constructor(
    readonly opened: OpenBrowser,
    private readonly input: BrowserInput,
    readonly tools: BrowserTools,
  ) {}

  static async open(input: BrowserInput, tools: BrowserTools): Promise<Session> {
    const session = new Session(await tools.browser.open(input), input, tools);
    const { context } = session.opened;
    context.setDefaultTimeout(tools.browser.stepTimeoutMs);
    await context.route('**/*', (route) => session.decide(route).catch(() => {}));
    await context.routeWebSocket(/./, (socket) =>
      isListed(tools.browser.policy.read_only, socket.url()) ? void socket.connectToServer() : socket.close(),
    );
    context.on('page', (page) => session.watch(page));
    context.on('request', (request) => session.track(request, true));
    for (const event of ['requestfinished', 'requestfailed'] as const)
      context.on(event as 'requestfailed', (request) => session.track(request, false));
    session.page = await context.newPage();
    return session;
  }

  get scope(): Page | Frame {
    return this.frame ?? this.page;
  }

  /** Runs something that a person would do, so that what it sends counts as a submit. */
  async interact(action: () => Promise<unknown>): Promise<void> {
    this.forms = await this.scope.evaluate<FormState>(READ_FORMS);
    try {
      await action();
      await this.settle();
    } finally {
      this.forms = undefined;
    }
  }

  /** Until the network has been quiet for a moment, so that what a script renders is there. */
  async settle(): Promise<void> {
    this.lastActivity = Date.now();
    const deadline = Date.now() + LONGEST_SETTLING_MS;
    while (!this.held && Date.now() < deadline && (this.pending.size || Date.now() - this.lastActivity < QUIET_MS)) {
      await new Promise((resolve) => setTimeout(resolve, 40));
    }
  }

  withoutSecrets(text: string): string {
    const forms = (value: string): string[] => [value, encodeURIComponent(value), JSON.stringify(value).slice(1, -1)];
    return [...this.typed].reduce(
      (rest, [value, { name }]) => forms(value).reduce((each, form) => each.replaceAll(form, `[secret ${name}]`), rest),
      text,
    );
  }

  async screenshot(name: string): Promise<Artifact> {
    const mask = [...this.typed].flatMap(([value, { selector }]) => [
      this.scope.locator(selector),
      this.page.getByText(value),
    ]);
    const height = await this.page.evaluate<number>('document.documentElement.scrollHeight');
    return this.tools.artifacts.save(`${name}.png`, await this.page.screenshot({ fullPage: height < 10_000, mask }));
  }

  async capture(): Promise<Capture> {
    const { page, scope } = this;
    const selectors: string[] = [];
    for (const { selector } of this.input.expect ?? [])
      if (selector && (await scope.locator(selector).first().isVisible())) selectors.push(selector);
    const texts = await Promise.all(
      page.frames().map((frame) => frame.evaluate<string>('document.body?.innerText ?? ""').catch(() => '')),
    );
    const [url = '', title = '', text = ''] = [page.url(), await page.title(), texts.join('\n').trim()].map((each) =>
      this.withoutSecrets(each),
    );
    return {
      url,
      title,
      text: text.slice(0, LONGEST_TEXT),
      status: /^https?:/.test(url) ? (this.statuses.get(page) ?? 200) : 0,
      selectors,
    };
  }

  private watch(page: Page): void {
    page.on('dialog', (dialog) =>
      (this.dialog === 'dismiss'
        ? dialog.dismiss()
        : dialog.accept(this.dialog === 'accept' ? undefined : this.dialog)
      ).catch(() => {}),
    );
    page.on('response', (response) => {
      if (
        response.request().isNavigationRequest() &&
        response.frame() === page.mainFrame() &&
        response.status() !== 204
      )
        this.statuses.set(page, response.status());
    });
  }

  private track(request: Request, isPending: boolean): void {
    this.pending[isPending ? 'add' : 'delete'](request);
    this.lastActivity = Date.now();
  }

  private async decide(route: Route): Promise<void> {
    const request = route.request();
    const [method, url, { policy }] = [request.method(), request.url(), this.tools.browser];
    const isLogin = method === 'POST' && this.input.profile !== undefined && isListed(policy.logins, url);
    this.loggedIn ||= isLogin;
    if (['GET', 'HEAD', 'OPTIONS'].includes(method) || isLogin || isListed(policy.read_only, url))
      return route.continue();

    // Beacons, and whatever a page sends by itself or to other sites, are dropped and not offered for approval.
    const isNavigation = request.isNavigationRequest();
    const isSubmit =
      isNavigation || (['xhr', 'fetch'].includes(request.resourceType()) && isSameSite(url, this.scope.url()));
    if (!this.forms || !isSubmit || this.held) return isNavigation ? route.fulfill({ status: 204 }) : route.abort();
    const fields = [...visibleFields(request, this.forms), ...this.uploads].map((field) => this.withoutSecrets(field));
    const held = { method, url: this.withoutSecrets(url), fields };
    if (!this.sent && this.letsThrough(held)) {
      this.sent = request;
      // When a connection that was already open closes with no reply, Chromium sends the request again by itself.
      this.opened.hangUp();
      return route.continue();
    }
    if (this.sent) return isNavigation ? route.fulfill({ status: 204 }) : route.abort();
    this.held = held;
    // Either way the filled form stays on the screen.
    if (isNavigation) await route.fulfill({ status: 204 });
  }
}
