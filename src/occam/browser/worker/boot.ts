// The first lines of every worker. A browser loads a script only if it has the right media type,
// which not every server gives. So these lines travel as text, and load the rest as a blob.
import type { Request } from "../shared/actions.ts";

/** The site's two folders. A sealed worker has no network, and is given its `files`. */
export interface Places {
  home: string;
  libraries: string;
  files?: Record<string, ArrayBuffer>;
}

export interface Loader extends Places {
  download(url: string): Promise<ArrayBuffer>;
  load<Module>(url: string): Promise<Module>;
}

export type Serve = (loader: Loader) => (request: Request) => void;

/** It is turned into text, so it may use nothing from outside itself. */
export function boot(places: Places): void {
  const fetchFromServer = fetch;

  async function download(url: string) {
    if (places.files?.[url]) return places.files[url];
    const name = url.split("/").at(-1);
    const lost = () => {
      throw new Error(`${name} did not arrive. Check your connection, and try again.`);
    };
    const response = await fetchFromServer(url).catch(lost);
    if (!response.ok) {
      const advice = response.status === 404 ? " If the book has been updated, reload this page." : "";
      throw new Error(`the server answered ${response.status} for ${name}.${advice}`);
    }
    if (response.headers.get("Content-Type")?.startsWith("text/html")) {
      throw new Error(`the server sent a web page in place of ${name}.`);
    }
    return response.arrayBuffer().catch(lost);
  }

  async function load<Module>(url: string): Promise<Module> {
    return import(URL.createObjectURL(new Blob([await download(url)], { type: "text/javascript" })));
  }

  const worker = load<{ serve?: Serve }>(`${places.home}worker.js`).then(({ serve }) =>
    serve?.({ ...places, download, load }),
  );
  worker.catch((error) => postMessage({ broken: error.message }));
  self.onmessage = async ({ data }) => (await worker)?.(data);
}
