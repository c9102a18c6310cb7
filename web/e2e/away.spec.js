import { comeBack, leave } from "./harness/history.js";
import { button, byColour, expectBoard, meet, move, playMoves, shortestGame, standing } from "./harness/play.js";
import { expect, networkNoise, test } from "./harness/test.js";

test("going to another site is being away at once, and Back returns to the seat", async ({
  server,
  visit,
  request,
}) => {
  const players = await meet(visit, server.url, { black: { backForwardCache: true, allow: networkNoise } });
  const [white, black] = players;
  await playMoves(players, shortestGame.slice(0, 2));
  const match = `${server.url}api/matches/${white.url().slice(-10)}`;
  const connected = async () => (await (await request.get(match)).json()).black.connected;

  await leave(black);
  await expect.poll(connected, { timeout: 10_000 }).toBe(false);
  await move(white, shortestGame[2]);

  await comeBack(black);
  await expectBoard(black, ".bwwwbbbw");
  await expect.poll(connected).toBe(true);
  await move(black, shortestGame[3]);
  await expect(standing(white)).toContainText("Your turn");
});

test("a search stops while its page is left, and goes on after Back", async ({ server, visit }) => {
  const absent = await visit(server.url, { backForwardCache: true, allow: networkNoise });
  await button(absent, "Play a stranger").click();
  await expect(absent.getByText(/Strangers see you as/)).toBeVisible();
  await leave(absent);

  const present = await visit(server.url);
  await button(present, "Play a stranger").click();
  // The warm-up is offered only to someone who has waited alone.
  await expect(button(present, /warm.up/i)).toBeVisible();

  await comeBack(absent);
  const [white, black] = await byColour([absent, present]);
  await move(white, "1-0");
  await expectBoard(black, "w.wwwbbbb");
});
