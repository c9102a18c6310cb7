/** @typedef {{ path: string, view: string, needs: string[] }} Route */

/**
 * What the server wrote into the shell.
 * @type {{ build: string, publicUrl?: string, routes: Route[], missing: Route }}
 */
export const config = JSON.parse(document.getElementById("config")?.textContent ?? "");

/** Where this release's files are. */
export const files = new URL("../", import.meta.url);

/** The front page, under whatever sub-path the service has. */
export const root = new URL("../../", files);
