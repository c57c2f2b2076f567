/** Tells the usual kinds of binary data from a file that git only calls binary. */
import { extname } from 'node:path';

/** Each has its word, its extensions, and the signature with which its bytes start, read as Latin-1. */
const FORMATS: [string, string[], RegExp][] = [
  ['picture', ['png', 'jpg', 'jpeg', 'gif', 'webp', 'avif', 'heic'], /^(?:\x89PNG|\xff\xd8\xff|GIF8|RIFF|.{4}ftyp)/s],
  ['picture', ['bmp', 'tif', 'tiff', 'ico', 'icns', 'psd'], /^(?:BM|II\*\0|MM\0\*|\0\0.\0|icns|8BPS)/s],
  ['archive', ['zip', 'gz', 'tgz', 'bz2', 'xz', 'zst', '7z'], /^(?:PK|.\x8b|BZh|\xfd7zXZ|\(\xb5\/\xfd|7z\xbc\xaf)/s],
  ['archive', ['tar'], /^.{257}ustar/s],
  ['document', ['pdf', 'docx', 'xlsx', 'pptx', 'odt', 'ods', 'odp'], /^(?:%PDF-|PK)/],
  ['font', ['woff', 'woff2', 'ttf', 'otf'], /^(?:wOF[F2]|OTTO|\0.\0\0)/s],
  [
    'recording',
    ['mp3', 'mp4', 'm4a', 'mov', 'wav', 'ogg', 'flac', 'webm'],
    /^(?:ID3|\xff|.{4}ftyp|RIFF|OggS|fLaC|.E\xdf\xa3)/s,
  ],
];

/** Its name and its first bytes must agree. `start` is undefined if a change leaves those bytes as they were. */
export function dataFormatOf(path: string, start: Buffer | undefined): string | undefined {
  const extension = extname(path).slice(1).toLowerCase();
  const [format, , signature] = FORMATS.find(([, extensions]) => extensions.includes(extension)) ?? [];
  return !start || signature?.test(start.toString('latin1')) ? format : undefined;
}
