const token = new URLSearchParams(location.search).get('token');

export async function call(path: string, body?: object): Promise<Response> {
  const response = await fetch(`/api/${path}`, {
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${token}` },
    body: JSON.stringify(body),
  });
  if (response.ok) return response;
  const { error } = await response
    .json()
    .catch(() => ({ error: { message: 'This address is no longer valid.', hint: 'Run `loop dashboard` again.' } }));
  throw new Error(`${error.message} ${error.hint}`);
}

/** Posts, and has the page say how it went and look again. True if it worked. */
export async function send(path: string, body: object, done: string): Promise<boolean> {
  const problem = await call(path, body).then(
    () => undefined,
    (error: Error) => error.message,
  );
  dispatchEvent(new CustomEvent('said', { detail: problem ?? done }));
  return problem === undefined;
}
