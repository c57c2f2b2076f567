/** Works out a file's new bytes. What is written takes the file's encoding and line ends, and no other byte changes. */
import { isAscii } from 'node:buffer';
import type { FileEdit } from '../../schemas/index.ts';
import { decodeText, encodeText, encodingOf } from '../../schemas/text.ts';
import type { WritableFile } from '../capabilities/writer.ts';
import { refuse } from '../shared/refusal.ts';
import { placeItems } from './lists.ts';

/** Control characters other than white space, backspace, bell and escape, or the start of a PDF or RTF document. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const NOT_PLAIN_TEXT = /[\0-\x06\x0e-\x1a]|^%PDF-|^\{\\rtf/;
const BYTE_ORDER_MARK = /^(?:\xef\xbb\xbf|\ufeff)/;
const LINE_END = /\r\n|\r|\n/g;

interface TextFile {
  path: string;
  bytes: Buffer;
  encoding: string;
  /** Decoded, with `\n` for each line end. */
  text: string;
  /** One character for each code unit of the file, so that a position in it gives a position in the bytes. */
  units: string;
  bytesPerUnit: number;
  lineEnd: string;
}

interface Edited {
  bytes: Buffer;
  /** Text beyond ASCII was written in an encoding that the file does not declare. */
  isEncodingGuessed: boolean;
}

function codeUnitsOf(bytes: Buffer, encoding: string): string {
  if (encoding === 'utf-16le') return bytes.toString('utf16le');
  if (encoding === 'utf-16be') return Buffer.from(bytes).swap16().toString('utf16le');
  return bytes.toString('latin1');
}

function readAsText({ path, bytes: found }: Pick<WritableFile, 'path' | 'bytes'>): TextFile {
  const bytes = found ?? Buffer.alloc(0);
  const encoding = encodingOf(bytes);
  const bytesPerUnit = encoding.startsWith('utf-16') ? 2 : 1;
  const text = decodeText(bytes);
  if (NOT_PLAIN_TEXT.test(text) || bytes.length % bytesPerUnit) {
    const message = `${path} is not plain text: it is binary, a formatted document, or in an encoding such as UTF-32.`;
    throw refuse('not_text', message, 'Save it as UTF-8 text, or name another file.');
  }
  const units = codeUnitsOf(bytes, encoding);
  const lineEnd = units.match(LINE_END)?.at(-1) ?? '\n';
  return { path, bytes, encoding, text, units, bytesPerUnit, lineEnd };
}

/** Puts `text` in place of the code units from `start` to `end`. */
function splice(file: TextFile, start: number, end: number, text: string): Edited {
  const { path, bytes, encoding, bytesPerUnit, lineEnd } = file;
  const encoded = encodeText(
    text.replace(/\r?\n/g, (given) => (file.text.includes('\n') ? lineEnd : given)),
    encoding,
  );
  if (!encoded) {
    const message = `${path} is in an older encoding than UTF-8, and the new text has characters that cannot be written in it.`;
    throw refuse('bad_encoding', message, 'Save the file as UTF-8.');
  }
  return {
    bytes: Buffer.concat([bytes.subarray(0, start * bytesPerUnit), encoded, bytes.subarray(end * bytesPerUnit)]),
    isEncodingGuessed: !encoding.startsWith('utf-') && !isAscii(encoded),
  };
}

function append(file: TextFile, text: string): Edited {
  const lacksLineEnd = file.text !== '' && !file.text.endsWith('\n');
  return splice(file, file.units.length, file.units.length, lacksLineEnd ? `\n${text}` : text);
}

function addItems(file: TextFile, items: string[]): Edited {
  const lines = file.text ? file.text.replace(/\n$/, '').split('\n') : [];
  const insertion = placeItems(lines, items, /\.(md|markdown)$/i.test(file.path));
  const text = `${insertion.lines.join('\n')}\n`;
  if (insertion.afterLine === lines.length) return append(file, text);
  const lineStarts = [...file.units.matchAll(LINE_END)].map((match) => match.index + match[0].length);
  const position = lineStarts[insertion.afterLine - 1] ?? startOfText(file);
  return splice(file, position, position, text);
}

const startOfText = ({ units }: TextFile): number => BYTE_ORDER_MARK.exec(units)?.[0].length ?? 0;

/** It throws a `Setback` if the file is not text, or cannot hold the new text. */
export function applyEdit(target: Pick<WritableFile, 'path' | 'bytes'>, { kind, text }: FileEdit): Edited {
  const file = readAsText(target);
  switch (kind) {
    case 'replace':
      return splice(
        file,
        startOfText(file),
        file.units.length,
        text.replace(/^\ufeff/, (mark) => (startOfText(file) ? '' : mark)),
      );
    case 'append':
      return append(file, text);
    case 'paragraph':
      return append(file, file.text === '' || file.text.endsWith('\n\n') ? text : `\n${text}`);
    case 'items':
      return addItems(file, text.split('\n'));
  }
}
