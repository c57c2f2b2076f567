export interface Page {
  contentType: string;
  bytes: Buffer;
}

export interface BrowserProxy {
  url: string;
  /** Why the address guard refused what it did. */
  refusals: string[];
  /** Ends every connection, so that the next request needs a new one. */
  hangUp(): void;
}

/** The public web, within limits on size, time and redirects. Using it marks the loop as untrusted. */
export interface Web {
  /** Rejects with the reason if the address is refused, or the reply is not a success. */
  get(url: string): Promise<Page>;
  canSearch: boolean;
  /** URLs, best first. */
  search(query: string): Promise<string[]>;
  /** Throws a `Setback` if this loop may not go to a URL that it was given by something other than its owner. */
  vet(url: string): void;
  /** Starts a proxy on loopback that applies the same address guard, for as long as the step lasts. */
  proxy(): Promise<BrowserProxy>;
}
