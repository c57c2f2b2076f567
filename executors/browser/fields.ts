/** What a request would send, as the owner would see it on the form. */
import type { Frame, Page, Request } from 'playwright';

/** A shorter value could equal a hidden one by chance. */
const MIN_TOKEN_LENGTH = 8;
const LINE_END = '\r\n';
const BLANK_LINE = '\r\n\r\n';

type Field = [name: string, value: string];

export interface FormState {
  visible: Field[];
  /** The values that the page supplies by itself, such as a CSRF token. */
  hidden: Field[];
}

/** Runs in the page. */
const READ_FORMS = `(() => {
  const isSent = (control) => control.name && (control.checked || !/checkbox|radio/.test(control.type));
  const toField = (element) => [element.name, element.value ?? element.content];
  const controls = [...document.querySelectorAll('input, select, textarea')].filter(isSent);
  const visible = controls.filter((control) => control.type !== 'hidden');
  const hidden = controls.filter((control) => control.type === 'hidden');
  const tokens = document.querySelectorAll('meta[name*=csrf i], meta[name*=token i]');
  return { visible: visible.map(toField), hidden: [...hidden, ...tokens].map(toField) };
})()`;

export const readForms = (scope: Page | Frame): Promise<FormState> => scope.evaluate<FormState>(READ_FORMS);

function flattenJson(value: unknown, path: string): Field[] {
  if (!value || typeof value !== 'object') return [[path || 'body', String(value)]];
  return Object.entries(value).flatMap(([key, inner]) => flattenJson(inner, path ? `${path}.${key}` : key));
}

/** One part of a multipart body. A file is shown by its name. */
function parsePart(part: string): Field | undefined {
  const header = /name="([^"]*)"(?:; filename="([^"]*)")?/.exec(part);
  if (!header) return undefined;
  const [whole, name = '', filename] = header;
  const headersEnd = part.indexOf(BLANK_LINE, header.index + whole.length);
  if (headersEnd < 0) return undefined;
  const content = part.slice(headersEnd + BLANK_LINE.length);
  if (!content.endsWith(LINE_END)) return undefined;
  return [name, filename ?? content.slice(0, -LINE_END.length)];
}

function parseBody(contentType: string, body: string): Field[] {
  if (contentType.includes('urlencoded')) return [...new URLSearchParams(body)];
  const boundary = /boundary=(.+)/.exec(contentType)?.[1];
  if (boundary) {
    const parts = body.split(`--${boundary}`);
    return parts.map(parsePart).filter((field) => field !== undefined);
  }
  try {
    return flattenJson(JSON.parse(body), '');
  } catch {
    return [['body', body]];
  }
}

function fieldsOf(request: Request, forms: FormState): Field[] {
  const contentType = request.headers()['content-type'] ?? '';
  const body = request.postData();
  if (body) return parseBody(contentType, body);
  // Chromium does not show the body of a form that holds a file.
  return contentType.includes('multipart') ? forms.visible : [];
}

/** Each as `name=value`. A hidden field is left out, and so is a hidden token that is sent under another name. */
export function visibleFields(request: Request, forms: FormState): string[] {
  const visibleNames = new Set(forms.visible.map(([name]) => name));
  const hiddenFields = new Set(forms.hidden.map((field) => JSON.stringify(field)));
  const hiddenValues = new Set(forms.hidden.map(([, value]) => value));

  function isVisible(field: Field): boolean {
    const [name, value] = field;
    if (visibleNames.has(name)) return true;
    const isToken = hiddenValues.has(value) && value.length >= MIN_TOKEN_LENGTH;
    return !isToken && !hiddenFields.has(JSON.stringify(field));
  }

  const fields = fieldsOf(request, forms).filter(isVisible);
  return fields.map(([name, value]) => `${name}=${value}`);
}
