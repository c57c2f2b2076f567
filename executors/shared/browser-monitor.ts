/** Listens to a browser's tabs: follows their requests and statuses, and answers their dialogs. */
import type { BrowserContext, Dialog, Page, Request, Response } from 'playwright';

const QUIET_MS = 400;

export class Monitor {
  /** `accept`, `dismiss`, or the text to answer a prompt with. */
  dialogAnswer = 'dismiss';
  private readonly statuses = new WeakMap<Page, number>();
  private readonly pendingRequests = new Set<Request>();
  private lastActivity = 0;

  constructor(context: BrowserContext) {
    context.on('page', (page) => this.watchPage(page));
    context.on('request', (request) => this.startRequest(request));
    context.on('requestfinished', (request) => this.endRequest(request));
    context.on('requestfailed', (request) => this.endRequest(request));
  }

  /** The HTTP status of the document that a tab shows. */
  statusOf(page: Page): number | undefined {
    return this.statuses.get(page);
  }

  /** No request is under way, and none has started or ended for a moment, counting from `since` at the earliest. */
  isQuiet(since: number): boolean {
    const quietFor = Date.now() - Math.max(since, this.lastActivity);
    return !this.pendingRequests.size && quietFor >= QUIET_MS;
  }

  private startRequest(request: Request): void {
    this.pendingRequests.add(request);
    this.lastActivity = Date.now();
  }

  private endRequest(request: Request): void {
    this.pendingRequests.delete(request);
    this.lastActivity = Date.now();
  }

  private watchPage(page: Page): void {
    // Answering rejects if the page has closed in the meantime.
    page.on('dialog', (dialog) => this.answerDialog(dialog).catch(() => {}));
    page.on('response', (response) => this.recordStatus(page, response));
  }

  private answerDialog(dialog: Dialog): Promise<void> {
    if (this.dialogAnswer === 'dismiss') return dialog.dismiss();
    if (this.dialogAnswer === 'accept') return dialog.accept();
    return dialog.accept(this.dialogAnswer);
  }

  private recordStatus(page: Page, response: Response): void {
    const isDocument = response.request().isNavigationRequest() && response.frame() === page.mainFrame();
    // After a 204, the tab still shows the document that it had.
    if (isDocument && response.status() !== 204) this.statuses.set(page, response.status());
  }
}
