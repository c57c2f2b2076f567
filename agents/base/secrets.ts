import type { Secrets } from '../../executors/capabilities/secrets.ts';
import type { IsStructure } from '../policy/free-text.ts';
import type { Env } from './programs.ts';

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

/** A short plain word, such as a test database's password, would be struck out of every text that used it. */
const isDistinctive = (value: string): boolean =>
  !value.startsWith('/') && (value.length >= 16 || (value.length >= 8 && /[^a-z]/i.test(value) && /\D/.test(value)));

function mapStrings(value: unknown, change: (keys: string[], text: string) => string, keys: string[] = []): unknown {
  if (typeof value === 'string') return change(keys, value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change, keys));
  if (!value || typeof value !== 'object') return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [key, mapStrings(inner, change, [...keys, key])]),
  );
}

export const holdsRedaction = (text: string): boolean => /\[redacted \w+\]/.test(text);

export interface HomeSecrets extends Secrets {
  /** A copy with the home's secrets taken out of every string that is free text. */
  scrub<Value>(value: Value, isStructure: IsStructure): Value;
}

export function createSecrets(env: Env, alsoSecret: string[] = []): HomeSecrets {
  const known = Object.entries(env).flatMap(([name, value = '']) => {
    const isNamed = alsoSecret.includes(name) || (SECRET_NAME.test(name) && !NOT_A_VALUE.test(name));
    if (!isNamed || !isDistinctive(value)) return [];
    // A bot token's first half is public, so the second is a secret by itself.
    const forms = [value, encodeURIComponent(value), /^\d+:(.{16,})$/.exec(value)?.[1] ?? value];
    return [...new Set(forms)].map((form) => ({ name, form }));
  });
  const redact = (text: string): string =>
    known.reduce((rest, { name, form }) => rest.replaceAll(form, `[redacted ${name}]`), text);
  return {
    redact,
    find: (text) => [
      ...new Set([...redact(text).matchAll(/\[redacted (\w+)\]/g)].map(([, name]) => `the value of ${name}`)),
      ...WELL_KNOWN.filter(([, pattern]) => pattern.test(text)).map(([what]) => what),
    ],
    scrub(value, isStructure) {
      const json = known.length ? JSON.stringify(value) : undefined;
      if (!json || !known.some(({ form }) => json.includes(JSON.stringify(form).slice(1, -1)))) return value;
      return mapStrings(JSON.parse(json), (keys, text) =>
        isStructure(keys, text) ? text : redact(text),
      ) as typeof value;
    },
  };
}
