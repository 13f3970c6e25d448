// Joins the tooling and the plugins into a few chunks. Loading their modules one by one took longer than a guard's run.
import { rolldown } from "rolldown";
import { ENTRIES } from "./entries.mjs";

/** It takes the place of the entries that tsc wrote. Dependencies stay imports, so that users can update them. */
export async function buildLibrary() {
  const entries = ENTRIES.filter(({ isRuntime }) => !isRuntime);
  const bundle = await rolldown({
    input: Object.fromEntries(entries.map(({ stem }) => [stem, `./dist/${stem}.js`])),
    platform: "node",
    external: /^[@a-z](?!:)/i,
    // Those imports are there for the command line, which loads each command on its own.
    checks: { ineffectiveDynamicImport: false },
  });
  await bundle.write({ dir: "dist", format: "esm", chunkFileNames: "chunks/[name].js" });
  await bundle.close();
}
