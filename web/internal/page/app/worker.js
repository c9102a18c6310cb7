// The service worker. Phones show a notification only through one, and it hears when that is tapped.
// It handles no requests and caches nothing, so it can never keep an old release alive.

/** The type checker knows a window's globals only. */
const worker = /** @type {any} */ (self);

/**
 * Brings up the tab that shows the match, or else the one that gave the notification, or else a new one.
 * @param {{ path: string, from: string }} data
 */
async function openMatch({ path, from }) {
  const address = new URL(path, worker.registration.scope).href;
  /** @type {any[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => url === address) ?? tabs.find(({ url }) => url === from);
  if (!tab) return worker.clients.openWindow(address);
  tab.postMessage({ path });
  return tab.focus();
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(openMatch(event.notification.data));
});
