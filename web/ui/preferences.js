// Small choices, such as the language. A browser that will not keep them forgets them on closing.

/** @type {(name: string) => string | null} */
export function preferred(name) {
  try {
    return localStorage.getItem(`nardy.${name}`);
  } catch {
    return null;
  }
}

/** @type {(name: string, value: string | null) => void} */
export function prefer(name, value) {
  try {
    if (value === null) localStorage.removeItem(`nardy.${name}`);
    else localStorage.setItem(`nardy.${name}`, value);
  } catch {
    // Nobody's work is kept here.
  }
}

/** @param {string} name An object that was kept as JSON, or an empty one. */
export function preferredFields(name) {
  try {
    return { ...JSON.parse(preferred(name) ?? "{}") };
  } catch {
    return {};
  }
}
