// The part of the address after "#": a tab's name, and the fields that say what it shows.

/** @type {(tab: string, fields?: Record<string, string | number | false | null | undefined>) => string} */
export function addressOf(tab, fields = {}) {
  const given = Object.entries(fields).filter(([, value]) => value || value === 0);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return given.length ? `#${tab}?${query}` : `#${tab}`;
}

/** @type {(address: string) => [string, URLSearchParams]} */
export function partsOf(address) {
  const [tab, ...fields] = address.slice(1).split("?");
  return [tab, new URLSearchParams(fields.join("?"))];
}

/** @param {string} address It is shown, and the Back button takes one step more. */
export function visit(address) {
  if (location.hash === address) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = address;
}

/** @param {string} address It stands for what is shown already. */
export function noteAddress(address) {
  try {
    history.replaceState(null, "", address);
  } catch {
    // Sandboxed previews forbid it, and Safari limits its rate.
  }
}
