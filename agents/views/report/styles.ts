/** The forms that a report is written in. All that comes from a user or an agent goes through `text`, `code` or `link`. */

import type { Zone } from '../../base/time.ts';

export interface ReportStyle {
  title(text: string): string;
  heading(text: string): string;
  /** The first line of an entry. `depth` is 0 unless it is under a parent. */
  entry(line: string, depth: number): string;
  /** A further line of the entry at that depth. */
  detail(line: string, depth: number): string;
  /** For one line of anyone's words. */
  text(words: string): string;
  /** For words that may name commands, in backticks. */
  hint(words: string): string;
  /** For an id or a branch. */
  code(name: string): string;
  command(typed: string): string;
  link(url: string): string;
  /** By default, the machine's. */
  zone?: Zone;
}

const asItIs = (text: string): string => text;

const indent = (line: string, depth: number): string => '  '.repeat(depth) + line;

export const PLAIN: ReportStyle = {
  title: asItIs,
  heading: asItIs,
  entry: (line, depth) => indent(line, depth + 1),
  detail: (line, depth) => indent(line, depth + 3),
  text: asItIs,
  hint: asItIs,
  code: asItIs,
  command: (typed) => `\`${typed}\``,
  link: asItIs,
};

/** Inline markup and HTML, what makes a bare address a link, and what would start a list or a rule. */
const MARKUP = /[\\`*_[\]<>&~|#$@]|:(?=\/\/)|(?<=www)\.|^[-+=]|(?<=^\d+)[.)]/gi;

const escapeMarkdown = (words: string): string => words.replace(MARKUP, '\\$&');

/** A backtick would end the span, and cannot be escaped within one. */
const codeSpan = (name: string): string => (name.includes('`') ? escapeMarkdown(name) : `\`${name}\``);

export const MARKDOWN: ReportStyle = {
  title: (text) => `# ${text}`,
  heading: (text) => `## ${text}\n`,
  entry: (line, depth) => indent(`- ${line}`, depth),
  detail: (line, depth) => indent(`- ${line}`, depth + 1),
  text: escapeMarkdown,
  hint: escapeMarkdown,
  code: codeSpan,
  command: codeSpan,
  link: (url) => (/^https?:\/\/[^\s<>]+$/.test(url) ? `<${url}>` : escapeMarkdown(url)),
};
