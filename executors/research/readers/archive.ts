/** Opens the zip file that an Office or OpenDocument file is, within the limit on unpacked size. */
import { posix } from 'node:path';
import JSZip from 'jszip';
import { decodeMarkup } from '../../../schemas/text.ts';
import type { Budget } from './limits.ts';
import { DAMAGED, type Input, LOCKED, Unreadable } from './reader.ts';
import { elementsOf } from './xml.ts';

/** A link from one part of an Office file to another. */
export interface Relationship {
  id: string;
  /** The last word of its type's URL, such as "slide". */
  type: string;
  path: string;
}

export class Archive {
  readonly paths: string[];

  private constructor(
    private readonly zip: JSZip,
    private readonly budget: Budget,
  ) {
    this.paths = Object.keys(zip.files).filter((path) => !path.endsWith('/'));
  }

  static async open({ bytes, budget }: Input): Promise<Archive> {
    try {
      return new Archive(await JSZip.loadAsync(bytes), budget);
    } catch (error) {
      throw new Unreadable(/encrypted/i.test(String(error)) ? LOCKED : DAMAGED);
    }
  }

  has(path: string): boolean {
    return this.zip.file(path) !== null;
  }

  async text(path: string): Promise<string> {
    return decodeMarkup(await this.unpack(path));
  }

  /** For the package itself, `path` is empty. */
  async relationshipsOf(path: string): Promise<Relationship[]> {
    const folder = posix.dirname(path);
    const listPath = posix.join(folder, '_rels', `${posix.basename(path)}.rels`);
    if (!this.has(listPath)) return [];
    const internal = elementsOf(await this.text(listPath), 'Relationship').filter(
      (each) => each.TargetMode !== 'External',
    );
    return internal.map(({ Id = '', Type = '', Target = '' }) => ({
      id: Id,
      type: posix.basename(Type),
      path: posix.resolve('/', folder, Target).slice(1),
    }));
  }

  /** A library is given a copy that is not compressed, so that it cannot unpack more than was counted here. */
  static pack(parts: Map<string, Buffer | string>): Promise<Buffer> {
    const zip = new JSZip();
    for (const [path, content] of parts)
      zip.file(path, typeof content === 'string' ? Buffer.from(content) : content, { createFolders: false });
    return zip.generateAsync({ type: 'nodebuffer', compression: 'STORE' });
  }

  /** Counts the bytes as they come, since the sizes that a zip file declares may be false. */
  unpack(path: string): Promise<Buffer> {
    const file = this.zip.file(path);
    if (!file) throw new Unreadable(DAMAGED);
    return new Promise((resolve, reject) => {
      const chunks: Buffer[] = [];
      const stream = file.nodeStream();
      stream.on('data', (chunk: Buffer) => {
        try {
          this.budget.spend(chunk.length);
          chunks.push(chunk);
        } catch (error) {
          stream.pause();
          reject(error);
        }
      });
      stream.on('error', reject);
      stream.on('end', () => resolve(Buffer.concat(chunks)));
    });
  }
}
