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

function fieldsIn(type: string, body: string): Field[] {
  if (type.includes('urlencoded')) return [...new URLSearchParams(body)];
  const boundary = /boundary=(.+)/.exec(type)?.[1];
  if (boundary) {
    const parts = body
      .split(`--${boundary}`)
      .map((part) => /name="([^"]*)"(?:; filename="([^"]*)")?[\s\S]*?\r\n\r\n([\s\S]*)\r\n$/.exec(part));
    return parts.flatMap((part): Field[] => (part ? [[part[1] ?? '', part[2] ?? part[3] ?? '']] : []));
  }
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
  const isHidden = ([name, value]: Field): boolean =>
    !visible.some(([other]) => other === name) &&
    hidden.some(([other, token]) => token === value && (other === name || token.length >= 8));
  return fields.filter((field) => !isHidden(field)).map(([name, value]) => `${name}=${value}`);
}
