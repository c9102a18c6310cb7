import { expect, test } from "./harness/test.js";

test("the page subscribes again after a temporary refusal", async ({ server, visit }) => {
  const refused = new Set();
  const answered = new Set();
  const prepare = (page) =>
    page.routeWebSocket(/ws$/, (near) => {
      const far = near.connectToServer();
      near.onMessage((text) => {
        const { type, topic, ref } = JSON.parse(text);
        if (type !== "subscribe" || refused.has(topic)) return far.send(text);
        refused.add(topic);
        near.send(JSON.stringify({ type: "error", code: "unavailable", ref }));
      });
      far.onMessage((text) => {
        answered.add(JSON.parse(text).type);
        near.send(text);
      });
    });
  await visit(server.url, { prepare });
  await expect.poll(() => [...answered]).toEqual(expect.arrayContaining(["me", "lobby"]));
  expect(refused).toEqual(new Set(["me", "lobby"]));
});
