import type { AuditView } from '../../../schemas/index.ts';

/** What an audit has found so far. Paths are given from state/. */
export class AuditReport {
  readonly view: AuditView = {
    ok: true,
    checked: { entries: 0, files: 0, loops: 0, signatures: 0, evidence: 0 },
    faults: [],
    notes: [],
  };
  /** Signatures and evidence that are rightly beyond checking. */
  uncheckable = 0;

  addFault(code: string, path: string, message: string): void {
    this.view.ok = false;
    this.view.faults.push({ code, path: `state/${path}`, message });
  }

  addNote(note: string): void {
    this.view.notes.push(note);
  }
}
