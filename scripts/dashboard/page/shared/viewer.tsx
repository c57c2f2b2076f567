/** Shows a stored file of a loop. It is untrusted, so it is only ever shown as text or as a bitmap. */

import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Artifact } from '../../../../schemas/generated/types.ts';
import { type ApiError, asApiError, callApi } from './api.ts';
import { BITMAP } from './bitmap.ts';
import { plural } from './format.ts';
import { Problem } from './parts.tsx';
import { visible } from './visible.tsx';

interface FileProps {
  id: string;
  file: Pick<Artifact, 'name' | 'sha256'>;
  /** It is shown as text whatever its name and its bytes, as a command's output is. */
  isText?: boolean;
}

type Content = { kind: 'picture'; url: string } | { kind: 'text'; text: string } | { kind: 'other' };

const CHARACTERS_AT_FIRST = 200_000;

/** The blob keeps the server's type, plain bytes, so even its address opens no page. */
export const fetchFile = async ({ id, file }: FileProps): Promise<Blob> =>
  (await callApi(`loops/${id}/evidence/${file.sha256}`)).blob();

async function readContent(props: FileProps): Promise<Content> {
  const blob = await fetchFile(props);
  if (props.isText) return { kind: 'text', text: await blob.text() };
  if (BITMAP.test(props.file.name)) return { kind: 'picture', url: URL.createObjectURL(blob) };
  const text = await blob.text();
  return text.includes('\0') ? { kind: 'other' } : { kind: 'text', text };
}

function Text({ text, name }: { text: string; name: string }): VNode {
  const [isWhole, setWhole] = useState(text.length <= CHARACTERS_AT_FIRST);
  const shown = useMemo(() => visible(isWhole ? text : text.slice(0, CHARACTERS_AT_FIRST)), [text, isWhole]);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and so must be reachable by keyboard */}
      <pre tabIndex={0} title={name}>
        {text ? shown : '(empty)'}
      </pre>
      {!isWhole && (
        <button type="button" class="plain more" onClick={() => setWhole(true)}>
          Show the other {plural(text.length - CHARACTERS_AT_FIRST, 'character')}
        </button>
      )}
    </>
  );
}

export function Viewer({ id, file, isText }: FileProps): VNode {
  const [content, setContent] = useState<Content>();
  const [error, setError] = useState<ApiError>();
  useEffect(() => {
    const reading = readContent({ id, file, isText });
    reading.then(setContent, (thrown) => setError(asApiError(thrown)));
    const release = (read: Content): unknown => read.kind === 'picture' && URL.revokeObjectURL(read.url);
    return () => void reading.then(release, () => {});
  }, [id, file.sha256]);
  if (error) return <Problem error={error} />;
  if (!content) return <p class="quiet">Loading…</p>;
  if (content.kind === 'text') return <Text text={content.text} name={file.name} />;
  if (content.kind === 'other') return <p class="quiet">It is neither text nor a picture. Download it to open it.</p>;
  return <img src={content.url} alt={file.name} onError={() => setContent({ kind: 'other' })} />;
}
