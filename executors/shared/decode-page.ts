import { decodeMarkup } from '../../schemas/text.ts';
import type { Page } from '../capabilities/web.ts';

/** A fetched page as text, given the charset that its `Content-Type` names. */
export const decodePage = ({ bytes, contentType }: Page): string =>
  decodeMarkup(bytes, /charset=["']?([\w-]+)/i.exec(contentType)?.[1]);
