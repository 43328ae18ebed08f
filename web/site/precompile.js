// Runs precompile.py on Pyodide, since bytecode is particular to the version of Python that will load it.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

// The columns that a traceback underlines are a tenth of the download.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/work", process.argv[2]);
pyodide.registerJsModule("worker", {});
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
