// Runs movenext on Pyodide, off the page's thread. It is sent one question at a time.
//
// It posts { loaded } with a share from 0 to 1, then { isReady }, then { reply } for each question. After { fault } it
// is of no more use.
import { loadPyodide } from "pyodide";
import { keepDownloads } from "./downloads.js";

const here = (name) => new URL(name, import.meta.url).href;
let graphviz = null;

// What the Python side imports as `worker`.
const services = {
  layOut: (dot) => graphviz.renderString(dot, { format: "json0" }),
  startStack: (run) => queueMicrotask(() => run.callPromising().catch(fail)),
};

function fail(error) {
  postMessage({ fault: String(error?.message ?? error) });
}

async function start() {
  keepDownloads(here("."), (loaded) => postMessage({ loaded }));
  const [pyodide, packages] = await Promise.all([
    loadPyodide({
      indexURL: here("."),
      stdLibURL: here("python_stdlib.packed"),
      lockFileContents: LOCK_FILE,
      packageBaseUrl: here("."),
    }),
    fetch(here("packages.packed")).then((response) => response.arrayBuffer()),
  ]);
  pyodide.unpackArchive(packages, "zip", { extractDir: pyodide.sitePackages });
  pyodide.registerJsModule("worker", services);
  const { reply, rest } = pyodide.pyimport("movenext.views.web.worker");
  const canSwitchStacks = "Suspending" in WebAssembly;

  async function answer(question) {
    if (JSON.parse(question).ask === "draw") graphviz ??= await (await import(here("viz.js"))).instance();
    postMessage({ reply: await (canSwitchStacks ? reply.callPromising(question) : reply(question)) });
    rest();
  }
  self.onmessage = ({ data }) => answer(data).catch(fail);
  postMessage({ isReady: true });
}

self.onunhandledrejection = ({ reason }) => fail(reason);
start().catch(fail);
