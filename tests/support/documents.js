import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import JSZip from 'jszip';
import { readBytes } from '../../executors/research/readers/index.ts';
import { describePlace } from '../../schemas/places.ts';

export const sampleBytes = (name) => readFileSync(join(import.meta.dirname, '../fixtures/documents', name));

/** Without `content`, it reads the sample of that name. */
export const read = (name, content = sampleBytes(name)) => readBytes(name, name, Buffer.from(content));

export async function documentOf(name, content) {
  const { document, problem } = await read(name, content);
  if (problem) throw new Error(`${name} cannot be read: ${problem}`);
  return document;
}

/** The lines that have text. */
export const linesOf = ({ text }) => text.split('\n').filter((line) => line.trim());

/** The place, in words, of the first line that holds `words`. */
export function placeOf({ text, placeOfLine }, words) {
  const index = text.split('\n').findIndex((line) => line.includes(words));
  return index < 0 ? undefined : describePlace(placeOfLine(index));
}

/** A packed sample with some of its parts changed. Each change is given the part's text, or '' for a new part. */
export async function altered(name, changes) {
  const zip = await JSZip.loadAsync(sampleBytes(name));
  for (const [path, change] of Object.entries(changes)) {
    zip.file(path, Buffer.from(change((await zip.file(path)?.async('string')) ?? '')));
  }
  return zip.generateAsync({ type: 'nodebuffer', compression: 'DEFLATE', compressionOptions: { level: 1 } });
}
