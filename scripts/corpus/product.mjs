import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { PACKAGE_ROOT } from "../lib/scratch.mjs";

/** The API of this build, or of the built checkout that CORPUS_BUILD names. */
const product = await import(
  pathToFileURL(join(resolve(process.env.CORPUS_BUILD ?? PACKAGE_ROOT), "dist/tooling.js")).href
);

/** A command's report. Where the command refuses to run, it has no findings and the reason in `refusal`. */
export async function reportOf(command, options) {
  try {
    return await product[command](options);
  } catch (error) {
    if (!(error instanceof product.InputError)) throw error;
    return { findings: [], notices: [], floors: [], changes: [], refusal: error.message.split("\n")[0] };
  }
}

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}
