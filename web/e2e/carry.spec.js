import { readFileSync } from "node:fs";
import { readCode, writeCode, writeFragment } from "../internal/page/app/views/players/code.js";
import { hostGroup, joinGroup } from "./harness/classroom.js";
import { button, enterCode, expectBoard, link, meet, move, resign } from "./harness/play.js";
import { expectPlayer, heading, newTab, stored } from "./harness/players.js";
import { scan } from "./harness/qr.js";
import { audit, expect, test } from "./harness/test.js";

const token = "q3Zk-0_vXb7LmN2aPcRt9YwE5uHs1JdF";
const code = "NDV69 YTFXX EVXJW RVPD3 VH3DY P609S Q1XKA 9EH8Y V4AXW";

test("a player code keeps its format, and is read as people type and paste it", () => {
  expect(writeCode(token)).toBe(code);
  const address = `https://example.org/restore#${writeFragment(token, "Tāne & co")}`;
  for (const typed of [
    code.toLowerCase().replaceAll(" ", ""),
    ` ${code.replaceAll(" ", " – ")}.\n`,
    code.replaceAll("0", "O").replaceAll("1", "l").replaceAll("V", "U"),
    code.replaceAll(" ", "\u200b\r\n"),
    code.replace(/\w/g, (character) => String.fromCharCode(character.charCodeAt(0) + 0xfee0)),
    `My code is “${code}”, thanks`,
    `<${address}>.`,
    `${address.slice(0, -20)}\n> ${address.slice(-20)} Sent from my phone`,
  ]) {
    expect(readCode(typed).token, typed).toBe(token);
  }
  expect(readCode(address).name).toBe("Tāne & co");
  for (let length = 22; length <= 128; length++) {
    const other = token.repeat(4).slice(0, length);
    expect(readCode(writeCode(other)).token).toBe(other);
  }
});

test("no wrong, missing or swapped character of a player code goes unnoticed", () => {
  const whole = code.replaceAll(" ", "");
  const slips = [...whole].flatMap((character, at) => {
    const [before, after] = [whole.slice(0, at), whole.slice(at + 1)];
    const wrong = [..."0123456789ABCDEFGHJKMNPQRSTVWXYZ"].map((other) => before + other + after);
    return [...wrong, before + after, before + after.slice(0, 1) + character + after.slice(1)];
  });
  expect(new Set(slips.filter((slip) => readCode(slip).token))).toEqual(new Set([whole]));
});

test("the page's copy of its QR library is the published one", () => {
  const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
  expect(read("../internal/page/app/third-party/lean-qr.js")).toBe(read("../node_modules/lean-qr/index.mjs"));
  expect(read("../internal/page/app/third-party/lean-qr.txt")).toBe(read("../node_modules/lean-qr/LICENSE"));
});

test("a QR code carries a player and their match to a new device, and reaches no address", async ({
  server,
  visit,
}) => {
  const asked = [];
  const prepare = (page) => page.on("request", (request) => asked.push(request.url().split("#")[0]));
  const [aroha, sam] = await meet(visit, server.url, { white: { prepare } });
  await button(aroha, /^Name and settings/).click();
  expect(asked.join()).not.toContain("lean-qr");
  await link(aroha, "Use another device").click();
  await button(aroha, "Show the code").click();
  await audit(aroha, "carry");
  const address = await scan(aroha.getByRole("img", { name: "QR code of your player" }), 300);

  const phone = await visit(address, { prepare });
  await expect(heading(phone, "Play as Aroha on this device?")).toBeVisible();
  await expect(phone).toHaveURL(`${server.url}restore`);
  expect(await stored(phone), "nothing is taken in unasked").not.toContain("Aroha");
  await audit(phone, "restore-question");
  await button(phone, "Yes, that is me").click();
  await expectPlayer(phone, "Aroha");
  expect(await phone.evaluate("navigation.entries().map(({ url }) => url)")).toEqual([server.url]);
  await phone.locator('main a[href^="m/"]').first().click();
  await move(phone, "1-0");
  await expectBoard(sam, "w.wwwbbbb");
  await expectPlayer(await newTab(phone, server.url), "Aroha");
  await expect(heading(await newTab(phone, address), "Aroha is already on this device")).toBeVisible();
  for (const secret of [readCode(address).token, address.split("code=")[1]]) expect(asked.join()).not.toContain(secret);
});

test("a typed code adds a player beside the one on the device, who may have no name", async ({ server, visit }) => {
  const [aroha, sam] = await meet(visit, server.url, { black: { name: undefined } });
  await resign(sam);
  await aroha.goto(`${server.url}carry`);
  await button(aroha, "Show the code").click();
  const typed = await aroha.locator(".carry-code").textContent();
  const madeUp = await sam.locator(".player-name").textContent();

  await sam.goto(server.url);
  await enterCode(sam, typed.slice(1));
  await expect(sam.getByRole("alert")).toHaveText("A player code has 45 letters and digits, and this has 44.");
  await audit(sam, "restore");
  const enter = async (text) => {
    await sam.getByLabel("Player code").fill(text);
    await sam.keyboard.press("Enter");
  };
  await enter((typed[0] === "2" ? "3" : "2") + typed.slice(1));
  await expect(sam.getByRole("alert")).toContainText("has a mistake");
  await enter(typed.toLowerCase());
  await expect(sam.getByText("Won 1, drawn 0, lost 0.")).toBeVisible();
  await expect(sam.getByLabel("Your name")).toHaveValue("Aroha");
  await button(sam, "Yes, that is me").click();
  await expectPlayer(sam, "Aroha");
  const next = await newTab(sam, `${server.url}me`);
  await button(next, madeUp).click();
  await expect(next.locator(".me-totals dd")).toHaveText(["0", "0", "1"]);
});

test("a host saves a way back, and has their group again after the browser is cleared", async ({ server, visit }) => {
  const teacher = await visit(`${server.url}host`);
  const address = await hostGroup(teacher);
  await joinGroup(visit, address, "Hana");
  await link(teacher, "Save a way back to this group").click();
  const [file] = await Promise.all([teacher.waitForEvent("download"), button(teacher, "Save as a file").click()]);
  await expect(teacher.locator(".carry-code, canvas"), "the projector shows no key").toHaveCount(0);
  await link(teacher, "Back to the wall").click();
  await expect(button(teacher, "Start play")).toBeVisible();
  await expect(link(teacher, "Save a way back to this group")).toBeHidden();

  await teacher.evaluate("localStorage.clear(), sessionStorage.clear()");
  await teacher.goto(`${server.url}host`);
  await link(teacher, /^Groups missing/).click();
  await teacher.getByLabel("Player code").fill(readFileSync(await file.path(), "utf8"));
  await button(teacher, "Continue").click();
  await expect(teacher.getByText("Hosts 1 group.")).toBeVisible();
  await button(teacher, "Yes, that is me").click();
  await expect(teacher.locator(".host-earlier li a")).toHaveCount(1);

  // As on a second device, which has not seen the group made.
  await teacher.evaluate("localStorage.removeItem('mutorere.hosted')");
  const wall = await newTab(teacher, address);
  await expect(wall.locator(".standings li")).toHaveText(["Hana"]);
  await expect(button(wall, "Start play")).toBeVisible();
});
