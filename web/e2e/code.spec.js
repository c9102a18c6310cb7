import { expect, test } from "@playwright/test";
import { pathOfCode } from "../internal/page/app/lib/code.js";
import { formatClock } from "../internal/page/app/views/match/clock.js";

test("codes and links are read as people type and paste them", () => {
  for (const [typed, path] of [
    ["k3f9x2m7qa", "m/k3f9x2m7qa"],
    [" K3F9X – 2M7QA. ", "m/k3f9x2m7qa"],
    ["“kOf9x-2mIqL”", "m/k0f9x2m1q1"],
    ["Ｋ３Ｆ ９Ｘ２", "g/k3f9x2"],
    ["<https://example.org/m/k3f9x2m7qa>.", "m/k3f9x2m7qa"],
    ["Play me: https://example.org/g/mt/m/k3f9x\n2m7qa/ see you there", "m/k3f9x2m7qa"],
    ["example.org/m/k3f9x2m7qa?watch)", "m/k3f9x2m7qa?watch"],
    ["https://example.org/m/k3f9x2m7qa?utm_source=chat", "m/k3f9x2m7qa"],
    ["HTTP://EXAMPLE.ORG/G/K3F9X2!", "g/k3f9x2"],
    ["https://example.org/m/k3f9x2", undefined],
    ["k3f9x2m7q", undefined],
    ["pūtahi", undefined],
    ["", undefined],
  ]) {
    expect(pathOfCode(typed), typed).toBe(path);
  }
});

test("a clock never shows more time than is left", () => {
  expect([180_000, 59_999, 10_000, 9_999, 99, 0].map(formatClock)).toEqual([
    "3:00",
    "0:59",
    "0:10",
    "0:09.9",
    "0:00.0",
    "0:00.0",
  ]);
});
