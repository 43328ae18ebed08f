// Showing an SVG, and saving it.
import { make } from "../dom.js";

// Sized in rem, a picture grows with the screen as the text does.
const PIXELS_PER_REM = 14;
const PNG_SCALE = 2;
const LONGEST_PNG_SIDE = 16_000;

const urlOf = (svg) => `data:image/svg+xml,${encodeURIComponent(svg.toWellFormed())}`;

// As an image, a drawing can neither run a script nor restyle the page.
export function imageOf(svg, alt) {
  return make("img.picture", {
    src: urlOf(svg),
    alt,
    onload: ({ target }) => target.style.setProperty("--width", `${target.naturalWidth / PIXELS_PER_REM}rem`),
    onclick: ({ target }) => target.classList.toggle("zoomed"),
  });
}

export function saveSvg(svg, name) {
  save(new Blob([svg], { type: "image/svg+xml" }), `${name}.svg`);
}

export async function savePng(svg, name) {
  const image = make("img", { src: urlOf(svg) });
  await image.decode();
  const { naturalWidth: width, naturalHeight: height } = image;
  const scale = Math.min(PNG_SCALE, LONGEST_PNG_SIDE / Math.max(width, height));
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  save(await canvas.convertToBlob(), `${name}.png`);
}

function save(blob, download) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download }).click();
  URL.revokeObjectURL(href);
}
