import { expect } from "@playwright/test";
import { button } from "./play.js";

/** Creates a group from the teachers' page, and returns its link. */
export async function hostGroup(page) {
  await button(page, "Create a group").click();
  await expect(button(page, /^Start (play|round 1)$/)).toBeVisible();
  return page.url();
}

/** Creates a Swiss event from the teachers' page, and returns its link. */
export async function hostEvent(page, title, rounds) {
  await page.getByText("Make it an event").click();
  await page.getByLabel("Title").fill(title);
  await page.getByRole("radio", { name: "Swiss rounds" }).check();
  await page.getByLabel("Number of rounds").fill(`${rounds}`);
  return hostGroup(page);
}

/** Each row of the standings as its name and its figures, with commas between. */
export const standings = (page) =>
  page
    .locator(".standings tbody tr")
    .evaluateAll((rows) =>
      rows.map((row) => [...row.querySelectorAll("bdi, th ~ td")].map((cell) => cell.textContent).join()),
    );

export const tiles = (page) => page.getByRole("list", { name: "Live boards" }).getByRole("link");

/** Opens a group's link as a new person, and joins by name. `options` are those of `visit`. */
export async function joinGroup(visit, address, name, options) {
  const page = await visit(address, options);
  await page.getByLabel("Your name").fill(name);
  await page.keyboard.press("Enter");
  return page;
}

/** Runs in a browser. Each member is a bare socket, which costs far less than a page. */
function install(group) {
  const members = [];
  const seated = (side) =>
    members.filter(({ state }) => state?.match.status === "playing" && state.you === side(state));
  const until = (member, fits) =>
    new Promise((resolve, reject) => {
      member.hear = (message) => {
        if (message.type === "error") reject(new Error(message.message));
        else if (fits(message)) resolve(message);
      };
    });
  const ask = (member, message, fits) => {
    member.socket.send(JSON.stringify(message));
    return until(member, fits);
  };
  const seek = (member) => ask(member, { type: "seek", group }, ({ type }) => type === "seeking" || type === "state");

  window.classmates = {
    async add(names) {
      for (const name of names) {
        const member = { name, socket: new WebSocket(new URL("ws", location.href.replace("http", "ws"))) };
        members.push(member);
        member.socket.onmessage = ({ data }) => {
          const message = JSON.parse(data);
          if (message.type === "state") member.state = message;
          member.hear(message);
        };
        await new Promise((resolve) => member.socket.addEventListener("open", resolve));
        await ask(member, { type: "hello", name }, ({ type }) => type === "welcome");
        const entered = await ask(member, { type: "enter", group }, ({ type }) => type === "group");
        if (!entered.group.rounds) await seek(member);
      }
    },
    playing: () => seated(({ you }) => you).length,
    move: () =>
      Promise.all(
        seated(({ match }) => match.turn).map((member, i) => {
          const { moves, legal } = member.state.match;
          const move = { type: "move", ply: moves.length, move: legal[i % legal.length] };
          return ask(member, move, ({ match }) => match?.moves?.length > moves.length);
        }),
      ),
    resign: (most) =>
      Promise.all(
        seated(() => "black")
          .slice(0, most)
          .map(async (member) => {
            await ask(member, { type: "resign" }, ({ match }) => match?.result);
            return { winner: member.state.match.white.player.name, loser: member.name };
          }),
      ),
    seek: () => Promise.all(members.map(seek)),
  };
}

/** Members who need no page, and who act only when told to. Without rounds, they start in line. */
export async function classmates(visit, address, names) {
  const page = await visit(new URL("../robots.txt", address).href, { bypassCSP: true, allow: /favicon/ });
  await page.evaluate(install, address.split("/").pop());
  const call = (name) => (argument) => page.evaluate(([key, value]) => window.classmates[key](value), [name, argument]);
  await call("add")(names);
  return {
    /** How many of them are in a match. */
    playing: call("playing"),
    /** Whoever is to move does. */
    move: call("move"),
    /** Black resigns, in at most so many matches. Resolves with each `winner` and `loser`. */
    resign: call("resign"),
    seek: call("seek"),
  };
}
