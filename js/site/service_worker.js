// Keeps one whole release of the site, so that it works offline and never mixes two releases.
// It touches nothing that the page has stored.

/** The digest of each file, by its path. ../tools/site.js fills it in. */
const FILES = {};

const { scope } = registration;
const cacheName = `nardy ${scope}`;

/** With the digest in the key, releases share the files that they have in common. */
const keyOf = (path) => `${scope}${path}?${encodeURIComponent(FILES[path])}`;

/** A file that is missing or of another release fails the installation, until the next visit. */
async function install() {
  const cache = await caches.open(cacheName);
  const keep = async (path) => {
    if (await cache.match(keyOf(path))) return;
    const response = await fetch(scope + path, { cache: "no-cache", integrity: FILES[path] });
    await cache.put(keyOf(path), response);
  };
  await Promise.all(Object.keys(FILES).map(keep));
}

async function activate() {
  const cache = await caches.open(cacheName);
  const wanted = new Set(Object.keys(FILES).map(keyOf));
  const stale = (await cache.keys()).filter(({ url }) => !wanted.has(url));
  await Promise.all(stale.map((key) => cache.delete(key)));
  await clients.claim();
}

/** Another open tab would go on with its old code, and fetch the rest from the new release. */
async function takeOverIfAlone() {
  const tabs = await clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter(({ url }) => pathOf(url) === "").length <= 1) await skipWaiting();
}

function pathOf(url) {
  const [address] = url.split(/[?#]/);
  return address.startsWith(scope)
    ? address.slice(scope.length).replace(/^index\.html$/, "")
    : null;
}

async function answer(request, path) {
  return (await caches.match(keyOf(path), { cacheName, ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.waitUntil(takeOverIfAlone()));
addEventListener("fetch", (event) => {
  const path = pathOf(event.request.url);
  if (Object.hasOwn(FILES, path)) event.respondWith(answer(event.request, path));
});
