/** What a request would send, as the owner would see it on the form. */
import type { Request } from 'playwright';

type Field = [name: string, value: string];

export interface FormState {
  visible: Field[];
  hidden: Field[];
}

/** Runs in the page. Values that the page supplies by itself, such as a CSRF token, are the hidden ones. */
export const READ_FORMS = `(() => {
  const controls = [...document.querySelectorAll('input, select, textarea')].filter((each) => each.name && (each.checked || !/checkbox|radio/.test(each.type)));
  const pairs = (list) => list.map((each) => [each.name, each.value ?? each.content]);
  const tokens = document.querySelectorAll('meta[name*=csrf i], meta[name*=token i]');
  return { visible: pairs(controls.filter((each) => each.type !== 'hidden')), hidden: pairs([...controls.filter((each) => each.type === 'hidden'), ...tokens]) };
})()`;

function flattened(value: unknown, path: string): Field[] {
  if (!value || typeof value !== 'object') return [[path || 'body', String(value)]];
  return Object.entries(value).flatMap(([key, inner]) => flattened(inner, path ? `${path}.${key}` : key));
}

/** One part of a multipart body. A file is shown by its name. */
function fieldOfPart(part: string): Field[] {
  const header = /name="([^"]*)"(?:; filename="([^"]*)")?/.exec(part);
  if (!header) return [];
  const [whole, name = '', filename] = header;
  const blankLine = part.indexOf('\r\n\r\n', header.index + whole.length);
  const content = blankLine < 0 ? '' : part.slice(blankLine + 4);
  return content.endsWith('\r\n') ? [[name, filename ?? content.slice(0, -2)]] : [];
}

function fieldsIn(type: string, body: string): Field[] {
  if (type.includes('urlencoded')) return [...new URLSearchParams(body)];
  const boundary = /boundary=(.+)/.exec(type)?.[1];
  if (boundary) return body.split(`--${boundary}`).flatMap(fieldOfPart);
  try {
    return flattened(JSON.parse(body), '');
  } catch {
    return [['body', body]];
  }
}

export function visibleFields(request: Request, { visible, hidden }: FormState): string[] {
  const [type, body] = [request.headers()['content-type'] ?? '', request.postData()];
  // Chromium does not show the body of a form that holds a file.
  const fields = body ? fieldsIn(type, body) : type.includes('multipart') ? visible : [];
  const visibleNames = new Set(visible.map(([name]) => name));
  const hiddenFields = new Set(hidden.map((field) => JSON.stringify(field)));
  const tokens = new Set(hidden.map(([, value]) => value));
  const isHidden = ([name, value]: Field): boolean =>
    !visibleNames.has(name) &&
    (hiddenFields.has(JSON.stringify([name, value])) || (tokens.has(value) && value.length >= 8));
  return fields.filter((field) => !isHidden(field)).map(([name, value]) => `${name}=${value}`);
}
