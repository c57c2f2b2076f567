export interface Files {
  read(path: string): Promise<Buffer>;
}
