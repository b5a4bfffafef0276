// The two languages, and numbers as they are shown.
import { prefer, preferred } from "../ui/preferences.js";
import { BOARD_PHRASES } from "./board_phrases.js";
import { REPORT_PHRASES } from "./report_phrases.js";

const LANGUAGES = ["en", "ru"];

/** @type {Phrases} The app adds its own, which a saved review does without. */
export const PHRASES = { ...BOARD_PHRASES, ...REPORT_PHRASES };

export let language =
  [preferred("language") ?? "", ...navigator.languages]
    .map((name) => name.slice(0, 2))
    .find((name) => LANGUAGES.includes(name)) ?? "en";

export function switchLanguage() {
  language = language === "en" ? "ru" : "en";
  prefer("language", language);
}

/** @param {string} key */
export const hasPhrase = (key) => Object.hasOwn(PHRASES, key);

/**
 * A phrase with its blanks filled in: `{0}` and `{1}` by order, or `{name}` from one object.
 * `{0|one|few|many}` is the noun that goes with a number.
 * @param {string} key
 * @param {any[]} given
 */
export function t(key, ...given) {
  const phrase = hasPhrase(key) ? PHRASES[key][LANGUAGES.indexOf(language)] : key;
  const values = given[0] instanceof Object ? given[0] : given;
  return phrase.replace(/\{(\w+)(?:\|([^}]*))?\}/g, (_, name, forms) => {
    if (!forms) return String(values[name]);
    const nouns = forms.split("|");
    const kind = new Intl.PluralRules(language).select(Number(values[name]));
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

/** @param {number[]} pair A roll or a score. */
export const dashed = (pair) => pair.join("\u2013");

/** @param {string} name A play, or a word such as "take". */
export const spoken = (name) =>
  name.includes("/") ? name.replace(/\b(off|bar)\b/g, (word) => t(word)) : t(name);

/** @param {View} view */
export const gammonWord = (view) => t(view.has_head ? "mars" : "gammon");

/** @param {string | number} when A date as 2026-12-30, or milliseconds. */
export function dayOf(when) {
  const date = new Date(typeof when === "string" ? `${when}T12:00` : when);
  return date.toLocaleDateString(language === "en" ? "en-GB" : language, { dateStyle: "medium" });
}
