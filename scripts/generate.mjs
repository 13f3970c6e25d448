// Writes schema.json and the manual's tables from the code. A test fails when they differ.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { withTables } from "./lib/doc-tables.mjs";
import { jsonSchema } from "./lib/json-schema.mjs";

writeFileSync("schema.json", `${JSON.stringify(jsonSchema, undefined, 2)}\n`);
for (const name of readdirSync("docs").filter((file) => file.endsWith(".md")))
  writeFileSync(`docs/${name}`, withTables(readFileSync(`docs/${name}`, "utf8")));
