/** The templates in prompts/, as the home overrides them. */
export interface Prompts {
  /** Fills each `{{name}}` of `prompts/NAME.md`. A placeholder with no value blocks the loop for set-up. */
  render(name: string, values: Record<string, string>): string;
}
