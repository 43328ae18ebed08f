// Pyodide fetches its own files, so the worker's `fetch` is where they are counted, inflated and kept for the next visit.

// `folder` is named after all that it holds, so nothing kept from it is ever out of date.
export function keepDownloads(folder, onProgress) {
  const download = self.fetch;
  // There is no cache outside a secure context, nor where the browser blocks site data.
  const opened = openCache(folder).catch(() => null);
  let bytes = 0;
  self.fetch = async (url, options) => {
    const cache = await opened;
    const kept = await cache?.match(url);
    const response = kept ?? (await download(url, options));
    if (!response.ok) throw new Error(`${url} could not be loaded (status ${response.status})`);
    // A full disk only costs the next visit its download.
    if (!kept) cache?.put(url, response.clone()).catch(() => {});
    const counter = new TransformStream({
      transform(chunk, controller) {
        onProgress((bytes += chunk.length) / DOWNLOADED_BYTES);
        controller.enqueue(chunk);
      },
    });
    const body = response.body.pipeThrough(counter);
    if (String(url).endsWith(".packed")) return new Response(body.pipeThrough(new DecompressionStream("gzip")));
    // Not every file host knows this type, and a browser compiles WebAssembly under no other.
    return new Response(body, { headers: { "Content-Type": "application/wasm" } });
  };
}

async function openCache(folder) {
  const earlier = folder.replace(/[^-]*$/, "");
  for (const name of await caches.keys()) if (name.startsWith(earlier) && name !== folder) await caches.delete(name);
  return caches.open(folder);
}
