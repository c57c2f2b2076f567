export interface Page {
  /** Where it came from, after any redirects. */
  url: string;
  contentType: string;
  bytes: Buffer;
}

export interface BrowserProxy {
  url: string;
  /** The reason for each connection that the network policy refused. */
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
  /**
   * For a URL that did not come from the owner. Throws a `Setback` if this loop may not fetch it.
   * `hasReadLocalFiles` is for the attempt under way, of which the loop's record knows nothing yet.
   */
  vet(url: string, attempt?: { hasReadLocalFiles: boolean }): void;
  /** Starts a proxy on loopback that applies the same network policy as `get`. It stops when the step ends. */
  proxy(): Promise<BrowserProxy>;
}
