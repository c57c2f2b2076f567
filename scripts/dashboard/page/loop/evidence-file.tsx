/** One file of evidence, to look at or to save. */

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { EvidenceFile } from '../../../../schemas/evidence.ts';
import { describeSize } from '../../../../schemas/wording.ts';
import { type ApiError, asApiError } from '../shared/api.ts';
import { BITMAP } from '../shared/bitmap.ts';
import { Disclosure } from '../shared/disclosure.tsx';
import { dottedList } from '../shared/format.ts';
import { Problem } from '../shared/parts.tsx';
import { fetchFile, Viewer } from '../shared/viewer.tsx';
import { visible } from '../shared/visible.tsx';

interface FileProps {
  id: string;
  file: EvidenceFile;
}

const USES: Partial<Record<EvidenceFile['use'], string>> = {
  effect: 'goes with the effect',
  receipt: 'from a receipt',
};

/** A link cannot send the token, so the file is fetched and then saved from memory. */
async function download(props: FileProps): Promise<void> {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(await fetchFile(props));
  link.download = props.file.name;
  link.click();
  URL.revokeObjectURL(link.href);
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
      {visible(name)} <span class="quiet">{isKept ? about : dottedList(about, 'no longer kept')}</span>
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
      <button type="button" class="plain more" aria-label={`Download ${name}`} onClick={save}>
        Download
      </button>
      <Disclosure summary={label} startsOpen={BITMAP.test(name)}>
        <Viewer id={id} file={file} />
      </Disclosure>
      <Problem error={error} />
    </li>
  );
}
