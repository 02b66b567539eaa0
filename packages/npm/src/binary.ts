import { createRequire } from "node:module";

/** Returns the binary that was installed with this package. */
export function findBinary(): string {
  const chosen = process.env["TOOLCRIB_BINARY"];
  if (chosen) return chosen;
  const platformPackage = `@toolcrib/${process.platform}-${process.arch}`;
  try {
    return createRequire(import.meta.url).resolve(
      `${platformPackage}/toolcrib${process.platform === "win32" ? ".exe" : ""}`,
    );
  } catch {
    throw new Error(
      `the package ${platformPackage}, which holds the binary, is not installed; install it too, or set TOOLCRIB_BINARY`,
    );
  }
}
