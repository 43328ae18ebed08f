// Light or dark follows the system until the button says otherwise.
import { byId } from "./dom.js";

const KEY = "movenext-theme";

export function connectTheme() {
  const { dataset } = document.documentElement;
  dataset.theme = withStorage((storage) => storage.getItem(KEY)) ?? "";
  byId("theme").addEventListener("click", () => {
    const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
    withStorage((storage) => storage.setItem(KEY, dataset.theme));
  });
}

// A browser that blocks site data throws at the first touch of it.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
