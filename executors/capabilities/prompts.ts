/** The templates in prompts/. A template in the home overrides the built-in one of the same name. */
export interface Prompts {
  /** Fills each `{{name}}` of `prompts/NAME.md`. A placeholder with no value blocks the loop for set-up. */
  render(name: string, values: Record<string, string>): string;
}
