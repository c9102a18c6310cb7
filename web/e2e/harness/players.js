import { expect } from "@playwright/test";
import { button, link } from "./play.js";

export const heading = (page, name) => page.getByRole("heading", { name });

/** Another tab of the same browser. */
export async function newTab(page, url) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

export const expectPlayer = (page, name) => expect(page.locator(".player-name")).toHaveText(name);

/** All that the browser keeps for this tab, as text. */
export const stored = (page) => page.evaluate("JSON.stringify([localStorage, sessionStorage, history.state])");

/** Opens the chooser from the settings, and asks for a new player. */
export async function addPlayer(page, name) {
  await button(page, /^Name and settings/).click();
  await link(page, "Switch player").click();
  await page.getByRole("main").locator(".players").getByLabel("Your name").fill(name);
  await button(page, "Add a player").click();
}
