// What the browser keeps, and what it saves as a file.
import { h } from "./dom.js";

/** @param {string} name */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`nardy.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(name: string, value: unknown) => void} */
export function remember(name, value) {
  try {
    localStorage.setItem(`nardy.${name}`, JSON.stringify(value));
  } catch (error) {
    console.warn(`nardy cannot keep the ${name} over a reload:`, error);
  }
}

/** @type {(name: string, content: Blob | string) => void} */
export function download(name, content) {
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(board: SVGElement, kind: "svg" | "png") => Promise<void>} */
export async function saveDiagram(board, kind) {
  const [width, height] = (board.getAttribute("viewBox") ?? "")
    .split(" ")
    .slice(2)
    .map((size) => 2 * Number(size));
  board.setAttribute("width", String(width));
  board.setAttribute("height", String(height));
  const drawing = new XMLSerializer().serializeToString(board);
  if (kind === "svg") return download("position.svg", drawing);
  const image = h("img", { src: `data:image/svg+xml,${encodeURIComponent(drawing)}` });
  await image.decode();
  const canvas = h("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  canvas.toBlob((pixels) => pixels && download("position.png", pixels));
}

/** @type {(file: Blob) => Promise<string>} */
export function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
