// The playground of `movenext serve`. Dropping a request tells the server to give its question up.
import { startPlayground } from "./playground.js";

const RETRY_MS = 1000;

async function askServer(body, signal, onHeldUp) {
  while (!signal.aborted) {
    try {
      const headers = { "Content-Type": "application/json" };
      const response = await fetch("answer", { method: "POST", headers, body, signal });
      if (response.ok) return await response.json();
      if (response.status !== 503) return { failure: await response.text() };
    } catch {
      // The server is away, or the question was dropped.
    }
    onHeldUp("The server does not answer", "Start `movenext serve` again, and this page will carry on by itself.");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  return null;
}

startPlayground(askServer);
