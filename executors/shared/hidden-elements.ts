/** Tells which elements of a page are not part of the text that a reader sees. */

const SKIPPED_TAGS = /^(script|style|template|noscript|svg|iframe|nav|select|button|object|canvas)$/;
const HIDING_STYLE =
  /display\s*:\s*none|visibility\s*:\s*hidden|(font-size|opacity)\s*:\s*0(?![.\d]*[1-9])|(left|top|text-indent)\s*:\s*-\d{4}/i;

function styleSheetsIn(html: string): string[] {
  const afterOpenings = html.split(/<style\b/i).slice(1);
  return afterOpenings.map((rest) => {
    const [element = ''] = rest.split(/<\/style/i);
    return element.replace(/^[^>]*>/, '');
  });
}

/** The selectors that the page's own style sheets hide. A rule nested in another, such as `@media`, is passed over. */
export function findHiddenSelectors(html: string): Set<string> {
  const hidden = new Set<string>();
  const rules = styleSheetsIn(html).flatMap((sheet) => sheet.split('}'));
  for (const rule of rules) {
    const [selectors = '', style = '', nested] = rule.split('{');
    if (nested || !HIDING_STYLE.test(style)) continue;
    for (const selector of selectors.split(',')) hidden.add(selector.trim());
  }
  return hidden;
}

/** Of `hiddenSelectors`, only those that are a single class or id are applied. */
export function isHidden(tag: string, attributes: Record<string, string>, hiddenSelectors: Set<string>): boolean {
  const { class: classes = '', id, style = '' } = attributes;
  return (
    SKIPPED_TAGS.test(tag) ||
    'hidden' in attributes ||
    attributes['aria-hidden'] === 'true' ||
    HIDING_STYLE.test(style) ||
    hiddenSelectors.has(`#${id}`) ||
    classes.split(/\s+/).some((name) => hiddenSelectors.has(`.${name}`))
  );
}
