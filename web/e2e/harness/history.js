// Leaving a page and coming back to it, for a page visited with `backForwardCache: true`.

import { expect } from "@playwright/test";

/** Another name for loopback, and so another site to the browser. */
export const otherSite = "elsewhere.test";

/** Goes to another site in the same tab, or to `url` by a whole new load. */
export async function leave(page, url = `http://${otherSite}:${new URL(page.url()).port}/robots.txt`) {
  await page.evaluate(() => {
    window.persisted = false;
    addEventListener("pageshow", (event) => {
      window.persisted = event.persisted;
    });
  });
  await page.goto(url);
}

/** Presses Back. A page from the cache fires no load event, which Playwright's own `goBack` would wait for. */
export async function pressBack(page) {
  try {
    await page.goBack({ waitUntil: "commit" });
  } catch (error) {
    // A restored page that is out of date reloads at once. Playwright may hear of that first, and call Back aborted.
    if (!error.message.includes("ERR_ABORTED")) throw error;
  }
}

/** Presses Back after `leave`, and checks that the page came out of the cache. */
export async function comeBack(page) {
  await pressBack(page);
  await expect.poll(() => page.evaluate("window.persisted"), "restored from the back/forward cache").toBe(true);
}
