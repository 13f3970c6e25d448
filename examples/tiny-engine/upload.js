// What a server does with an uploaded bundle, before any runner sees it.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { gate } from "./host.js";

const folder = process.argv[2];
const sources = new Map(readdirSync(folder).map((file) => [file, readFileSync(join(folder, file), "utf8")]));
const manifest = parse(sources.get("manifest.yaml"));

const refusal = [gate.validate(manifest, sources), gate.admit(manifest)].find(({ ok }) => !ok);
console.log(refusal ? `${refusal.code}: ${refusal.message}` : "accepted");
process.exitCode = refusal ? 1 : 0;
