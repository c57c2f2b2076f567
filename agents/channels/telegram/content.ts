/** What a message holds besides its words: a file, something that cannot be read, or news of the chat itself. */

import { extname } from 'node:path';
import type { Document, ExternalReplyInfo, Message } from 'node-telegram-bot-api';
import { isPicture } from '../../../executors/shared/attachments.ts';
import type { IncomingFile } from '../channel.ts';
import { download } from './download.ts';
import type { Connection } from './types.ts';

/** A message, or what Telegram tells of one in another chat. */
type Holder = Omit<ExternalReplyInfo, 'origin'> & Pick<Message, 'rich_message'>;

/** The first that is there counts: an animation is also given as a document, and a venue as a location. */
const UNREADABLE: [keyof Holder, string][] = [
  ['animation', 'an animation'],
  ['sticker', 'a sticker'],
  ['video', 'a video'],
  ['story', 'a story'],
  ['paid_media', 'paid media'],
  ['rich_message', 'a message in rich text'],
  ['checklist', 'a checklist'],
  ['contact', 'a contact'],
  ['dice', 'a dice roll'],
  ['game', 'a game'],
  ['poll', 'a poll'],
  ['venue', 'a place'],
  ['location', 'a location'],
  ['invoice', 'an invoice'],
  ['giveaway', 'a giveaway'],
  ['giveaway_winners', 'a giveaway'],
];

/** The fields of service messages, which Telegram writes in a person's name. Most come in families. */
const SERVICE_FIELD = new RegExp(
  [
    '^(new_chat|left_chat|delete_chat|chat_owner|chat_background|community_chat|video_chat|migrate)_',
    '^(forum_topic|general_forum_topic|checklist_tasks|poll_option)_',
    '^suggested_post_(?!info)',
    '_(created|changed|completed|shared|payment|triggered)$',
    '^(pinned_message|gift|unique_gift|gift_upgrade_sent|boost_added)$',
    '^(connected_website|write_access_allowed|passport_data|web_app_data)$',
  ].join('|'),
);

/** In characters, of up to four bytes each. Most disks allow a name 255 bytes. */
const LONGEST_STEM = 50;
const LONGEST_EXTENSION = 10;

export const isServiceMessage = (message: Message): boolean =>
  Object.keys(message).some((field) => SERVICE_FIELD.test(field));

/** The sender's app chooses the name, so it may hold folders, control characters or a direction override. */
function safeName(given: string | undefined, fallback: string): string {
  const lastPart = given?.split(/[/\\]/).at(-1) ?? '';
  const name = lastPart.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, '').replace(/^[\s.-]+|\s+$/g, '');
  const extension = extname(name).length <= LONGEST_EXTENSION ? extname(name) : '';
  const stem = [...name.slice(0, name.length - extension.length)].slice(0, LONGEST_STEM).join('');
  return stem ? stem + extension : fallback;
}

/** Executors know a picture by its name, so an image that lacks an extension for that gets one. */
function withImageExtension(name: string, mediaType = ''): string {
  const [, subtype = ''] = /^image\/(\w+)$/.exec(mediaType) ?? [];
  const extended = `${name}.${subtype}`;
  return !isPicture({ name }) && isPicture({ name: extended }) ? extended : name;
}

interface Media {
  kind: IncomingFile['kind'];
  source: Document & { duration?: number };
  /** The name and the type for a file that comes with none. */
  usualName: string;
  usualType?: string;
}

function mediaOf({ photo, document, voice, audio, video_note }: Holder): Media | undefined {
  const largest = photo?.toSorted((a, b) => a.width * a.height - b.width * b.height).at(-1);
  if (largest) return { kind: 'picture', source: largest, usualName: 'photo.jpg', usualType: 'image/jpeg' };
  if (document?.mime_type?.startsWith('audio/')) return { kind: 'voice', source: document, usualName: 'file' };
  if (document) return { kind: 'document', source: document, usualName: 'file' };
  if (voice) return { kind: 'voice', source: voice, usualName: 'voice.ogg', usualType: 'audio/ogg' };
  if (audio) return { kind: 'voice', source: audio, usualName: 'audio.mp3', usualType: 'audio/mpeg' };
  if (video_note) return { kind: 'voice', source: video_note, usualName: 'video-note.mp4', usualType: 'video/mp4' };
  return undefined;
}

export interface Content {
  file?: IncomingFile;
  unreadable?: string;
}

/** Empty if it holds only text, or something that this table does not know. */
export function contentOf(connection: Connection, holder: Holder): Content {
  const unreadable = UNREADABLE.find(([field]) => holder[field])?.[1];
  if (unreadable) return { unreadable };
  const media = mediaOf(holder);
  if (!media) return {};
  const { file_id: id, file_name, file_size: size, mime_type, duration } = media.source;
  const name = withImageExtension(safeName(file_name, media.usualName), mime_type);
  return {
    file: {
      kind: isPicture({ name }) ? 'picture' : media.kind,
      name,
      mediaType: mime_type ?? media.usualType,
      seconds: duration,
      download: (signal) => download(connection, { id, name, size }, signal),
    },
  };
}
