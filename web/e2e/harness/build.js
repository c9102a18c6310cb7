import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Builds the real program once for all tests, unless MUTORERE_BINARY names one. */
export default function build() {
  if (process.env.MUTORERE_BINARY) return undefined;
  const folder = mkdtempSync(join(tmpdir(), "mutorere-e2e-"));
  process.env.MUTORERE_BINARY = join(folder, "mutorere");
  execFileSync("go", ["build", "-o", process.env.MUTORERE_BINARY, "./cmd/mutorere"], {
    cwd: new URL("../../..", import.meta.url),
    stdio: "inherit",
  });
  return () => rmSync(folder, { recursive: true });
}
