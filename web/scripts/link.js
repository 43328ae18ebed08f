// The snippet and its settings in a URL's fragment. People keep these links: docs/playground.md gives the format.

const LINK_VERSION = "1";
const NAMES = ["host", "entry", "framework"];
const DAMAGED = "It is damaged, or was cut short. Copy the whole address again.";

export function fragmentOf({ text, settings }) {
  const bytes = new TextEncoder().encode(text);
  const fields = new URLSearchParams({ v: LINK_VERSION });
  for (const name of [...NAMES, "cores"]) if (settings[name]) fields.set(name, settings[name]);
  if (settings.debug) fields.set("debug", "1");
  for (const assumption of settings.assume ?? []) fields.append("assume", assumption);
  // The code comes last, so wherever a link is cut, the code is shorter than `size` says.
  fields.set("size", bytes.length);
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  fields.set("code", base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
  return `#${fields}`;
}

// Throws an Error whose message is for the reader.
export function snippetIn(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  if (fields.get("v") && fields.get("v") !== LINK_VERSION) throw new Error("It was made by another version of movenext.");
  if (!fields.has("v") || !fields.has("code")) throw new Error(DAMAGED);
  const settings = Object.fromEntries(NAMES.filter((name) => fields.get(name)).map((name) => [name, fields.get(name)]));
  if (Number.isInteger(Number(fields.get("cores") || NaN))) settings.cores = Number(fields.get("cores"));
  if (fields.get("debug") === "1") settings.debug = true;
  if (fields.has("assume")) settings.assume = fields.getAll("assume");
  return { text: decoded(fields.get("code"), fields.get("size")), settings };
}

function decoded(code, size) {
  try {
    const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    if (size !== null && Number(size) !== bytes.length) throw new RangeError();
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(DAMAGED);
  }
}
