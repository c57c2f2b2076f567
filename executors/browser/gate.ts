/** Holds back every request that could change something, unless policy lists it or the owner has approved it. */
import type { Frame, Page, Request, Route } from 'playwright';
import type { Submit } from '../../schemas/index.ts';
import type { Browser, OpenBrowser } from '../capabilities/browser.ts';
import { dropRequest, guardRequests, isListed, isReadOnly, NO_CONTENT } from '../shared/browser-requests.ts';
import { isSameSite } from './addresses.ts';
import { type FormState, visibleFields } from './fields.ts';
import type { TypedSecrets } from './typed-secrets.ts';

const SCRIPTED_TYPES = ['xhr', 'fetch'];

/** A request as the owner is asked to approve it. */
export type Submission = Pick<Submit, 'method' | 'url' | 'fields'>;

/** A click, a key press or the like that is under way. */
interface Interaction {
  scope: Page | Frame;
  /** As they were just before it. */
  forms: FormState;
}

/** Beacons, and whatever a script sends to other sites, are not the submit of a form. */
function isSubmit(request: Request, { scope }: Interaction): boolean {
  if (request.isNavigationRequest()) return true;
  return SCRIPTED_TYPES.includes(request.resourceType()) && isSameSite(request.url(), scope.url());
}

export class RequestGate {
  /** While this is unset, whatever the page tries to send by itself is dropped, and not offered for approval. */
  interaction?: Interaction;
  /** Lines for the approval, on what is being uploaded. */
  readonly uploads: string[] = [];
  /** Whether a submit may go. By default, none does. */
  isApproved: (submission: Submission) => boolean = () => false;
  /** The submit that was held back. Once a submit has been held or sent, any other is dropped. */
  held?: Submission;
  sent?: Request;
  hasLoggedIn = false;

  constructor(
    private readonly browser: OpenBrowser,
    private readonly policy: Browser['policy'],
    private readonly secrets: TypedSecrets,
    /** A login goes without approval only if there is a profile to keep it in. */
    private readonly hasProfile: boolean,
  ) {}

  async install(): Promise<void> {
    await guardRequests(this.browser.context, this.policy, (route) => this.routeRequest(route));
  }

  private async routeRequest(route: Route): Promise<void> {
    const request = route.request();
    if (this.isLogin(request)) {
      this.hasLoggedIn = true;
      return route.continue();
    }
    if (isReadOnly(request, this.policy)) return route.continue();

    const { interaction } = this;
    if (!interaction || !isSubmit(request, interaction) || this.held || this.sent) return dropRequest(route);

    const submission = this.describe(request, interaction.forms);
    if (this.isApproved(submission)) {
      this.sent = request;
      // When a connection that was already open closes with no reply, Chromium sends the request again by itself.
      this.browser.hangUp();
      return route.continue();
    }
    this.held = submission;
    // A script's request is left unanswered, so that the filled form stays on the screen for it too.
    if (request.isNavigationRequest()) await route.fulfill({ status: NO_CONTENT });
  }

  private isLogin(request: Request): boolean {
    return request.method() === 'POST' && this.hasProfile && isListed(this.policy.logins, request.url());
  }

  private describe(request: Request, forms: FormState): Submission {
    const fields = [...visibleFields(request, forms), ...this.uploads];
    return {
      method: request.method(),
      url: this.secrets.redact(request.url()),
      fields: fields.map((field) => this.secrets.redact(field)),
    };
  }
}
