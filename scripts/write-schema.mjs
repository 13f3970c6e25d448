// Writes schema.json from the validator of release-floors.json. A test fails when the two differ.
import { writeFileSync } from "node:fs";
import { jsonSchema } from "./lib/json-schema.mjs";

writeFileSync(new URL("../schema.json", import.meta.url), `${JSON.stringify(jsonSchema, undefined, 2)}\n`);
