/** What is taken from the owner's settings for their package managers. A login is set aside, and never passed on. */

import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { unescape as unescapeUrl } from 'node:querystring';
import { needsSetup, Setback } from '../../../../executors/contract.ts';
import { decodeText } from '../../../../schemas/text.ts';
import type { Env } from '../../../base/programs.ts';
import { isObject, mapStrings } from '../../../base/values.ts';
import { readUserFile } from '../../../config/document.ts';

const URL_IN_TEXT = /https?:\/\/(?:[^\s/]*@)?[^\s,|'"]+/g;
const FILE_URL_IN_TEXT = /(?<=file:\/\/)\/[^\s,|'"]+/g;
/** An index's files are usually beside it. */
const INDEX_FOLDER = /\/(\+?simple|index)\/?$/;

/** For a program that will not ask a registry unless it has a token. */
export const PLACEHOLDER = 'added-by-fileloop';

export interface Login {
  /** It is sent with each read of a URL that starts with this. */
  prefix: string;
  /** The value of the Authorization header. */
  authorization: string;
}

export const basic = (user: string, password: string): string =>
  `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;

/** The entries of a table whose keys match. Anything but a table has none. */
export function pick(table: unknown, keys: RegExp): Record<string, unknown> {
  return Object.fromEntries(Object.entries(isObject(table) ? table : {}).filter(([key]) => keys.test(key)));
}

export class Findings {
  /** The registries, without their logins. */
  readonly urls: URL[] = [];
  readonly logins: Login[] = [];
  readonly variables: Record<string, string> = {};
  /** Settings for the command's HOME, by their paths in it. */
  readonly files: Record<string, string> = {};
  /** Folders of packages that the settings name. */
  readonly folders: string[] = [];
  /** Files of certificate authorities that the settings name. */
  readonly authorities: string[] = [];
  hasMavenLogin = false;

  constructor(
    readonly env: Env,
    readonly userHome: string,
    /** The owner's checkout, if there is one. */
    readonly workspace: string | undefined,
  ) {}

  /** Undefined if there is no such file. The parser's own message is not shown, since it may quote a token. */
  parse<Parsed>(path: string, parser: (text: string) => Parsed): Parsed | undefined {
    const bytes = readUserFile(path);
    if (!bytes) return undefined;
    try {
      return parser(decodeText(bytes));
    } catch {
      throw new Setback(needsSetup(`${path} is not valid, so your registries are not known.`, 'Correct that file.'));
    }
  }

  addLogin(address: string, authorization: string): void {
    const url = URL.parse(address);
    if (!url) return;
    const folder = url.pathname.replace(INDEX_FOLDER, '').replace(/\/?$/, '/');
    this.logins.push({ prefix: url.origin + folder, authorization });
  }

  /** Notes each registry that a setting names, at any depth, and returns the setting without its logins. */
  adoptUrls<Value>(value: Value): Value {
    return mapStrings(value, (text) => this.withoutLogins(text)) as Value;
  }

  /** As `adoptUrls`, and also notes the folders. It is only for the owner's own files, and never for a project's. */
  adopt<Value>(value: Value): Value {
    mapStrings(value, (text) => {
      const paths = [text, ...(text.match(FILE_URL_IN_TEXT) ?? [])];
      this.folders.push(...paths.filter((path) => isAbsolute(path) && existsSync(path)));
    });
    return this.adoptUrls(value);
  }

  adoptVariables(names: RegExp): void {
    Object.assign(this.variables, this.adopt(pick(this.env, names)));
  }

  private withoutLogins(text: string): string {
    return text.replace(URL_IN_TEXT, (address) => {
      const url = URL.parse(address);
      if (!url) return '';
      const { username, password } = url;
      url.username = '';
      url.password = '';
      this.urls.push(url);
      if (!username && !password) return address;
      this.addLogin(url.href, basic(unescapeUrl(username), unescapeUrl(password)));
      return url.href;
    });
  }
}
