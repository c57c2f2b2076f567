/** Requests to the dashboard's server. */

const token = new URLSearchParams(location.search).get('token');

/** A request that failed, with its cause and what to do about it. */
export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly hint: string,
  ) {
    super(message);
  }

  /** Whether the fault is with the server as a whole. The frame reports that once, for every page. */
  get isDisconnected(): boolean {
    return this.code === 'server_gone' || this.code === 'stale_token';
  }
}

/** The server's own refusals are `ApiError`s already. Anything else is a connection that failed or was cut. */
export function asApiError(thrown: unknown): ApiError {
  if (thrown instanceof ApiError) return thrown;
  const hint = 'Run `loop dashboard` again, and open the address that it prints.';
  return new ApiError('server_gone', 'The dashboard has stopped, so this page is out of date.', hint);
}

async function refusalOf(response: Response): Promise<ApiError> {
  if (response.status === 403) {
    const hint = 'Open the new address that it printed when it started.';
    return new ApiError('stale_token', 'The dashboard was started again, and this tab has its old address.', hint);
  }
  const { error } = await response.json();
  return new ApiError(error.code, error.message, error.hint);
}

/** A GET, or with a body a POST. `path` is under /api/, and may have a query. */
export async function callApi(path: string, body?: object): Promise<Response> {
  const response = await fetch(`/api/${path}`, {
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${token}` },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw await refusalOf(response);
  return response;
}
