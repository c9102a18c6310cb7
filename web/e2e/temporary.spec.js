import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { isTemporary } from "../internal/page/app/net/refusal.js";

// Go's rule is tested against the same file, in wire/error_test.go.
const cases = JSON.parse(readFileSync(new URL("../wire/testdata/temporary.json", import.meta.url), "utf8"));

test("the page agrees with the server on which refusals are temporary", () => {
  expect(cases.length).toBeGreaterThan(0);
  for (const { temporary, ...refusal } of cases) {
    expect(isTemporary(refusal), JSON.stringify(refusal)).toBe(temporary);
  }
});
