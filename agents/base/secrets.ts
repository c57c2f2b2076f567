import { unescape as unescapeUrl } from 'node:querystring';
import type { Secrets } from '../../executors/capabilities/secrets.ts';
import type { Env } from './programs.ts';
import { mapStrings } from './values.ts';

/** Given the keys that lead to a string, without the indices of lists. True if it must stay as it is. */
export type IsStructure = (keys: string[], text: string) => boolean;

const SECRET_NAME = /(TOKEN|KEY|SECRET|PASSWORD|PASSWD|PASSPHRASE|PASS|_PWD|CREDENTIALS?)(_\w+)?$/i;
const NOT_A_VALUE = /_(FILE|PATH|DIR|IDS?|NAME|URL)$|^GIT_CONFIG_KEY/i;

/** Each has an exact length, since an open-ended repeat runs out of stack on a very long word. */
const WELL_KNOWN: [string, RegExp][] = [
  ['a private key', /-----BEGIN [A-Z ]*PRIVATE KEY-----[\w+/=\s:,-]{40}/],
  ['an AWS access key', /\b(?:AKIA|ASIA)(?!IOSFODNN7EXAMPLE)[0-9A-Z]{16}\b/],
  ['a GitHub token', /\b(?:gh[pousr]_[A-Za-z0-9]{36}|github_pat_\w{40})/],
  ['a Slack token', /\bxox[abprs]-\d[\w-]{18}/],
  ['a Stripe key', /\b[sr]k_live_\w{20}/],
  ['a Google API key', /\bAIza[\w-]{35}/],
  ['an npm token', /\bnpm_[A-Za-z0-9]{36}\b/],
  ['a model provider’s key', /\bsk-(?=[\w-]{0,60}\d)[\w-]{32}/],
  ['a Telegram bot token', /(?<!\d)\d{8,10}:AA[\w-]{33}/],
];

/** With its body, which may be in a JSON string or a quoted email, up to its end or for as long as it looks like one. */
const WHOLE_PRIVATE_KEY =
  /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?=[\s\S]{0,200}(?<![\w+/.])[A-Za-z\d+/]{40})(?:[\s\S]{0,8000}?-----END|(?:(?:[\s>]|\\[rn]){1,6}[\w+/=]{16,200}){1,200})/g;
/** As a page's address may be, where "sk-hynix-posts-record-q3-profit" is no key. */
const HYPHENATED_WORDS = /^sk(?:-[a-z\d]{0,19})+$/;
const REDACTION = /\[redacted (\w+)\]/g;

/** A pattern of `WELL_KNOWN` finds only the start of a long key. */
const wholeKeys = (): RegExp[] => WELL_KNOWN.map(([, { source }]) => new RegExp(`${source}[\\w-]{0,400}`, 'g'));

const toStars = (secret: string): string => secret.replace(/[^\n]/g, '*');

/** A short plain word, such as a test database's password, would be struck out of every text that used it. */
function isDistinctive(value: string): boolean {
  if (value.startsWith('/')) return false;
  if (value.length >= 16) return true;
  const isWordOrNumber = /^(?:[a-z]+|\d+)$/i.test(value);
  return value.length >= 8 && !isWordOrNumber;
}

/** Whether a variable of this name logs an agent or a model in. */
export const isCredentialName = (name: string): boolean => /_(KEY|TOKEN)$/.test(name);

export interface SecretForm {
  /** The variable that holds the secret. */
  name: string;
  /** One way in which its value may be written. */
  form: string;
}

/** Captures the user name and the password. */
const LOGIN_IN_URL = /^[a-z][\w+.-]*:\/\/([^\s:/@]*):(\S+)@[^\s@]+$/i;

/** Any password counts where it follows its user name, but only a distinctive one counts alone. */
function listPasswordForms(name: string, value: string): string[] {
  const url = /_proxy$/i.test(name) && !value.includes('://') ? `http://${value}` : value;
  const [, user, password] = LOGIN_IN_URL.exec(url.trim()) ?? [];
  if (user === undefined || !password) return [];
  const decoded = unescapeUrl(password);
  const basic = Buffer.from(`${unescapeUrl(user)}:${decoded}`).toString('base64');
  if (isDistinctive(decoded)) return [password, decoded, basic];
  // Outside a proxy's URL, a plain one is that of a test database, and is in the project's own files too.
  return /_proxy$/i.test(name) ? [`${user}:${password}@`, `Basic ${basic}`] : [];
}

/** Output is often handled a line at a time. Lines that such files have in common are not secrets by themselves. */
function listSecretLines(value: string): string[] {
  if (!value.includes('\n')) return [];
  const isCommon = (line: string): boolean => line.startsWith('-----') || /^"(type|\w*(ur[il]|domain))":/.test(line);
  return value
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => !isCommon(line) && (line.length >= 16 || isDistinctive(line)));
}

function listSecretForms(env: Env, alsoSecret: string[]): SecretForm[] {
  const found: SecretForm[] = [];
  for (const [name, value = ''] of Object.entries(env)) {
    for (const form of new Set(listPasswordForms(name, value))) found.push({ name, form });
    const hasSecretName = alsoSecret.includes(name) || (SECRET_NAME.test(name) && !NOT_A_VALUE.test(name));
    if (!hasSecretName || !isDistinctive(value)) continue;
    const forms = new Set([value, encodeURIComponent(value), ...listSecretLines(value)]);
    // A bot token's first half is public, so the second is a secret by itself.
    const secondHalf = /^\d+:(.{16,})$/.exec(value)?.[1];
    if (secondHalf) forms.add(secondHalf);
    for (const form of forms) found.push({ name, form });
  }
  // A secret may hold a shorter one, and is struck whole only if it goes first.
  return found.sort((one, other) => other.form.length - one.form.length);
}

/** As it is written inside a JSON string. */
const escapeForJson = (text: string): string => JSON.stringify(text).slice(1, -1);

export const holdsRedaction = (text: string): boolean => text.search(REDACTION) >= 0;

export interface HomeSecrets extends Secrets {
  /** A copy with the home's secrets taken out of every string that is free text. */
  scrub<Value>(value: Value, isStructure: IsStructure): Value;
  /** Adds a secret that is in no variable, such as a token in a lent login. */
  learn(name: string, value: string): void;
}

/** `learned` is added to, and can be shared so that it outlasts a change of the environment. */
export function createSecrets(env: Env, alsoSecret: string[] = [], learned: SecretForm[] = []): HomeSecrets {
  const fromEnv = listSecretForms(env, alsoSecret);
  const allForms = (): SecretForm[] => (learned.length ? [...learned, ...fromEnv] : fromEnv);

  function learn(name: string, value: string): void {
    if (!isDistinctive(value) || allForms().some(({ form }) => form === value)) return;
    learned.push({ name, form: value });
  }

  function redact(text: string): string {
    let redacted = text;
    for (const { name, form } of allForms()) redacted = redacted.replaceAll(form, `[redacted ${name}]`);
    return redacted;
  }

  function find(text: string): string[] {
    const found = new Set<string>();
    for (const [, name] of redact(text).matchAll(REDACTION)) found.add(`the value of ${name}`);
    for (const [kind, pattern] of WELL_KNOWN) {
      if (pattern.test(text)) found.add(kind);
    }
    return [...found];
  }

  let keyPatterns: RegExp[] | undefined;

  function mask(text: string): string {
    keyPatterns ??= wholeKeys();
    let masked = text;
    for (const { form } of allForms()) masked = masked.replaceAll(form, toStars);
    for (const pattern of [REDACTION, WHOLE_PRIVATE_KEY, ...keyPatterns])
      masked = masked.replace(pattern, (found) => (HYPHENATED_WORDS.test(found) ? found : toStars(found)));
    return masked;
  }

  function scrub<Value>(value: Value, isStructure: IsStructure): Value {
    const known = allForms();
    if (!known.length || value === undefined) return value;
    const json = JSON.stringify(value);
    if (!known.some(({ form }) => json.includes(escapeForJson(form)))) return value;
    const redactFreeText = (text: string, keys: string[]): string => (isStructure(keys, text) ? text : redact(text));
    // Only strings are replaced, and by strings, so the shape stays.
    return mapStrings(JSON.parse(json), redactFreeText) as Value;
  }

  return { redact, mask, find, scrub, learn };
}
