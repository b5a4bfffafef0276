// The page's side of the service worker. A page that comes over plain HTTP can have none.
const { serviceWorker } = navigator;

/** The whole site is then fetched and kept, or a new release of it. */
export function keepForOffline() {
  // It fails offline, and in some private windows. The page needs it in neither.
  serviceWorker?.register("service_worker.js").catch(() => {});
}

/** For the moment of loading, when a reload interrupts nothing. */
export async function takeNewRelease() {
  const registration = await serviceWorker?.getRegistration().catch(() => null);
  if (!registration?.waiting || !serviceWorker.controller) return;
  serviceWorker.addEventListener("controllerchange", () => location.reload());
  registration.waiting.postMessage("take over");
}
