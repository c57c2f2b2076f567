/** The secrets that have been typed during one visit, so that they can be kept out of whatever is saved or shown. */
import type { Frame, Locator, Page } from 'playwright';

interface TypedSecret {
  name: string;
  /** The field that it was typed into. */
  selector: string;
}

/** As it is, in a URL, and in a JSON string. */
const spellingsOf = (value: string): string[] => [value, encodeURIComponent(value), JSON.stringify(value).slice(1, -1)];

export class TypedSecrets {
  private readonly byValue = new Map<string, TypedSecret>();

  add(value: string, secret: TypedSecret): void {
    this.byValue.set(value, secret);
  }

  redact(text: string): string {
    let redacted = text;
    for (const [value, { name }] of this.byValue) {
      for (const spelling of spellingsOf(value)) redacted = redacted.replaceAll(spelling, `[secret ${name}]`);
    }
    return redacted;
  }

  /** What a screenshot must mask: each secret's field, and any text on the page that repeats the secret. */
  locate(page: Page, scope: Page | Frame): Locator[] {
    return [...this.byValue].flatMap(([value, { selector }]) => [scope.locator(selector), page.getByText(value)]);
  }
}
