import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The first of some programs on PATH. The tests use the system's browsers, and download none. */
export function findProgram(...names: string[]): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));
}
