/** GitHub's REST API through `gh`, outside the sandbox, with the owner's login. What it returns is untrusted. */
export interface Forge {
  /** `{owner}` and `{repo}` in the path are those of the repository in `folder`. With `body`, it is a POST. */
  api<Reply>(folder: string, path: string, body?: object): Promise<Reply>;
}
