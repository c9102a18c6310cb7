import { root } from "../lib/config.js";
import { identity } from "./identity.js";

/** @typedef {{ body?: unknown, signal?: AbortSignal, auth?: boolean, token?: string, method?: string }} Options */

/**
 * Fetches a path under api/: a POST if there is a body, with a token if `auth`, by default the player's.
 * Rejects with the server's refusal, or one with the code "offline".
 * @param {string} path
 * @param {Options} [options]
 */
export async function fetchApi(path, { body, signal, auth, method, token = identity.token } = {}) {
  const headers = new Headers();
  if (auth) headers.set("Authorization", `Bearer ${token}`);
  if (body) headers.set("Content-Type", "application/json");
  const init = { method: method ?? (body ? "POST" : "GET"), body: JSON.stringify(body), headers, signal };
  const offline = { code: "offline", message: "" };
  const response = await fetch(new URL(`api/${path}`, root), init).catch(() => Promise.reject(offline));
  if (!response.ok) throw await response.json().catch(() => offline);
  return response;
}

/**
 * As `fetchApi`, read as JSON.
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export const api = async (path, options) => (await fetchApi(path, options)).json();
