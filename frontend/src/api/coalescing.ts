/** Sends a write request once while an identical one is in flight. */

let writeCount = 0;
let lastWrite: { key: string; response: Promise<Response> } | null = null;

/** The number of write requests sent since the page loaded. */
export const getWriteCount = () => writeCount;

/** Wrap text in a `File`. The fixed timestamp makes a repeated submission identical. */
export const createTextFile = (text: string, name: string) => new File([text], name, { lastModified: 0 });

/** Files are identified by their metadata, so that a large upload is not read twice. */
function serializeBody(body: RequestInit["body"]) {
  if (!(body instanceof FormData)) return body;
  return [...body].map(([name, value]) =>
    value instanceof File ? [name, value.name, value.size, value.lastModified] : [name, value],
  );
}

/** A `Request` whose `key` equals that of any request with the same method, URL and body. */
export class KeyedRequest extends Request {
  readonly key: string;

  constructor(input: RequestInfo | URL, init?: RequestInit) {
    super(input, init);
    this.key = JSON.stringify([this.method, this.url, serializeBody(init?.body)]);
  }
}

/** Only consecutive writes share a response: in the sequence A, B, A the second A must undo B. */
export async function fetchCoalesced(request: Request): Promise<Response> {
  if (request.method === "GET") return fetch(request);
  const { key } = request as KeyedRequest;
  if (lastWrite?.key !== key) {
    writeCount += 1;
    const response = fetch(request).finally(() => {
      if (lastWrite?.response === response) lastWrite = null;
    });
    lastWrite = { key, response };
  }
  return (await lastWrite.response).clone();
}
