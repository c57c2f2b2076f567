/** One file of evidence. It is untrusted, so it is only ever shown as text or as a bitmap, or saved. */

import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { EvidenceFile } from '../../../../schemas/evidence.ts';
import { type ApiError, asApiError, callApi } from '../shared/api.ts';
import { dottedList, plural } from '../shared/format.ts';
import { Problem } from '../shared/parts.tsx';
import { Disclosure } from './disclosure.tsx';

interface FileProps {
  id: string;
  file: EvidenceFile;
}

type Content = { kind: 'picture'; url: string } | { kind: 'text'; text: string } | { kind: 'other' };

/** An SVG is not among them: it can hold scripts, and so is shown as text. */
const BITMAP = /\.(png|jpe?g|gif|webp)$/i;
const CHARACTERS_AT_FIRST = 200_000;

const USES: Partial<Record<EvidenceFile['use'], string>> = {
  effect: 'goes with the effect',
  receipt: 'from a receipt',
};

/** The blob keeps the server's type, plain bytes, so even its address opens no page. */
const fetchFile = async ({ id, file }: FileProps): Promise<Blob> =>
  (await callApi(`loops/${id}/evidence/${file.sha256}`)).blob();

async function readContent(props: FileProps): Promise<Content> {
  const blob = await fetchFile(props);
  if (BITMAP.test(props.file.name)) return { kind: 'picture', url: URL.createObjectURL(blob) };
  const text = await blob.text();
  return text.includes('\0') ? { kind: 'other' } : { kind: 'text', text };
}

function Text({ text, name }: { text: string; name: string }): VNode {
  const [isWhole, setWhole] = useState(text.length <= CHARACTERS_AT_FIRST);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and so must be reachable by keyboard */}
      <pre tabIndex={0} title={name}>
        {(isWhole ? text : text.slice(0, CHARACTERS_AT_FIRST)) || '(empty)'}
      </pre>
      {!isWhole && (
        <button type="button" class="loop-more" onClick={() => setWhole(true)}>
          Show the other {plural(text.length - CHARACTERS_AT_FIRST, 'character')}
        </button>
      )}
    </>
  );
}

function Viewer({ id, file }: FileProps): VNode {
  const [content, setContent] = useState<Content>();
  const [error, setError] = useState<ApiError>();
  useEffect(() => {
    const reading = readContent({ id, file });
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

/** A link cannot send the token, so the file is fetched and then saved from memory. */
async function download(props: FileProps): Promise<void> {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(await fetchFile(props));
  link.download = props.file.name;
  link.click();
  URL.revokeObjectURL(link.href);
}

function describeSize(bytes: number): string {
  if (bytes < 1000) return plural(bytes, 'byte');
  return bytes < 1e6 ? `${Math.round(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** An item for a `<ul class="evidence">`. */
export function FileRow({ id, file }: FileProps): VNode {
  const [error, setError] = useState<ApiError>();
  const { name, bytes, use, call, check, isKept } = file;
  const about = dottedList(
    call && `call ${call}`,
    USES[use],
    check && `of the check “${check}”`,
    bytes !== null && describeSize(bytes),
  );
  const label = (
    <>
      {name} <span class="quiet">{isKept ? about : dottedList(about, 'no longer kept')}</span>
    </>
  );
  if (!isKept) return <li>{label}</li>;
  const save = (): Promise<void> =>
    download({ id, file }).then(
      () => setError(undefined),
      (thrown) => setError(asApiError(thrown)),
    );
  return (
    <li>
      <button type="button" class="loop-more" aria-label={`Download ${name}`} onClick={save}>
        Download
      </button>
      <Disclosure summary={label} startsOpen={BITMAP.test(name)}>
        <Viewer id={id} file={file} />
      </Disclosure>
      <Problem error={error} />
    </li>
  );
}
