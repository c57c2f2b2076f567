/** The JSON of the home's settings, for the page. That is built without Node's types, so this imports none. */

export interface HomeSettings {
  /** The owner's time zone, or else that of the machine that serves the page. */
  zone: string;
  workspaces: string[];
  agents: string[];
}
