/** Parses a message through postal-mime, and keeps the charset of each attachment, which the library drops. */
import PostalMime, { type Attachment, type Email } from 'postal-mime';

export type LabelledAttachment = Attachment & { charset?: string };

interface MimeNode {
  contentType: { parsed: { params: { charset?: string } } };
}

/** The library has no public way to a part's headers. These members are its own, and a test fails if they change. */
interface Internals {
  attachments: LabelledAttachment[];
  collectAttachment(node: MimeNode, ...rest: unknown[]): void;
}

export function parseMessage(raw: Buffer | string): Promise<Email> {
  const parser = new PostalMime({ forceRfc822Attachments: true });
  const internals = parser as unknown as Internals;
  const collect = internals.collectAttachment.bind(parser);
  internals.collectAttachment = (node, ...rest) => {
    collect(node, ...rest);
    const attachment = internals.attachments.at(-1);
    if (attachment) attachment.charset = node.contentType.parsed.params.charset;
  };
  return parser.parse(raw);
}
