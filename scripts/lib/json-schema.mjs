import { toJsonSchema } from "@valibot/to-json-schema";
import { configSchema } from "../../dist/io/config/schema.js";

export const jsonSchema = { title: "release-floors.json", ...toJsonSchema(configSchema) };
