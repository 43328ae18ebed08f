// The snippet and its host in a URL's fragment. People keep these links: docs/playground.md gives the format.

const LINK_VERSION = "1";

export function fragmentOf({ text, host }) {
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join("");
  const code = btoa(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `#${new URLSearchParams({ v: LINK_VERSION, ...(host && { host }), code })}`;
}

// Throws an Error whose message is for the reader.
export function snippetIn(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  if (!fields.has("v") || !fields.has("code")) throw new Error("It holds no snippet.");
  if (fields.get("v") !== LINK_VERSION) throw new Error("It was made by another version of movenext.");
  try {
    const bytes = atob(fields.get("code").replaceAll("-", "+").replaceAll("_", "/"));
    const text = new TextDecoder("utf-8", { fatal: true }).decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
    return { text, host: fields.get("host") };
  } catch {
    throw new Error("It is damaged, or was cut short.");
  }
}
