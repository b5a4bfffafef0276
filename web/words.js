// The two languages, and numbers as they are shown.
import { PHRASES } from "./phrases.js";

const LANGUAGES = ["en", "ru"];

function firstLanguage() {
  const wanted = [...navigator.languages];
  try {
    wanted.unshift(localStorage.getItem("nardy.language") ?? "");
  } catch {
    // A page that is opened as a file may have no storage.
  }
  return wanted.map((name) => name.slice(0, 2)).find((name) => LANGUAGES.includes(name)) ?? "en";
}

export let language = firstLanguage();

export function switchLanguage() {
  language = language === "en" ? "ru" : "en";
  try {
    localStorage.setItem("nardy.language", language);
  } catch {
    // Then the choice lasts until the page is closed.
  }
}

/**
 * A phrase, with `{0}`, `{1}` and so on filled in. `{0|one|few|many}` is the noun for a number.
 * @param {string} key
 * @param {(string | number)[]} values
 */
export function t(key, ...values) {
  const phrase = PHRASES.get(key)?.[LANGUAGES.indexOf(language)] ?? key;
  return phrase.replace(/\{(\d)(?:\|([^}]*))?\}/g, (_, index, forms) => {
    if (!forms) return String(values[index]);
    const nouns = forms.split("|");
    const kind = new Intl.PluralRules(language).select(Number(values[index]));
    return nouns[["one", "few"].indexOf(kind)] ?? nouns[nouns.length - 1];
  });
}

/** @param {number} equity */
export function signed(equity, digits = 3) {
  const size = Math.abs(equity).toFixed(digits);
  return (equity < 0 && Number(size) ? "\u2212" : "+") + size;
}

/** @param {number} chance */
export const percent = (chance) => (100 * chance).toFixed(1);

/** @param {number | null} pr */
export const rate = (pr) => (pr === null ? "\u2013" : pr.toFixed(1));

/** @param {Pair} pair A roll or a score. */
export const dashed = (pair) => pair.join("\u2013");

/** @param {string} name A play, or a word such as "take". */
export const spoken = (name) =>
  name.includes("/") ? name.replace(/\b(off|bar)\b/g, (word) => t(word)) : t(name);

/** @param {View} view */
export const gammonWord = (view) => t(view.has_head ? "mars" : "gammon");
