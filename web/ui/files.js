// Files in and out.
import { h } from "./dom.js";

/** @type {(name: string, content: Blob | string) => void} */
export function download(name, content) {
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * The browser's own button would speak the browser's language, not the page's.
 * @param {(files: File[]) => unknown} take
 */
export function chooseFiles(take) {
  const onchange = () => void take([...(input.files ?? [])]);
  const input = h("input", { type: "file", multiple: true, hidden: true, onchange });
  // Safari forgets an input that is not in the page while its chooser is open.
  document.querySelector("body > input")?.remove();
  document.body.appendChild(input).click();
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
