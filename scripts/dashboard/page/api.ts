/** Requests to the dashboard's server. */

const token = new URLSearchParams(location.search).get('token');

/** Dispatched on the window after each post. Its detail is the text to show. */
export const POSTED_EVENT = 'posted';

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

async function describeRefusal(response: Response): Promise<string> {
  try {
    const { error } = await response.json();
    return `${error.message} ${error.hint}`;
  } catch {
    // Only a refused token is answered with plain text.
    return 'This address is no longer valid. Run `loop dashboard` again.';
  }
}

/** A GET, or with a body a POST. It throws a `TypeError` if the server is gone, and an `Error` if it refuses. */
export async function callApi(path: string, body?: object): Promise<Response> {
  const response = await fetch(`/api/${path}`, {
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${token}` },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(await describeRefusal(response));
  return response;
}

function announce(text: string): void {
  dispatchEvent(new CustomEvent(POSTED_EVENT, { detail: text }));
}

/** Announces `successText` or the error, and returns whether it worked. */
export async function post(path: string, body: object, successText: string): Promise<boolean> {
  try {
    await callApi(path, body);
  } catch (error) {
    announce(messageOf(error));
    return false;
  }
  announce(successText);
  return true;
}
