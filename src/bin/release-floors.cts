#!/usr/bin/env node
// Loads the bundled command line through a V8 code cache, since compiling it is a large part of a short run.
// `module.enableCompileCache` needs Node 22.
import path = require("node:path");
import codeCache = require("./code-cache.cjs");

type Chunk = (
  exports: object,
  load: unknown,
  module: object,
  filename: string,
  dirname: string,
  importModule: unknown,
) => void;

const loaded = new Map<string, { exports: object }>();

// Code from a cache cannot use import(), so the build has it call this.
const importModule = (specifier: string): Promise<unknown> => import(specifier);

function load(specifier: string): unknown {
  if (!specifier.startsWith("./")) return require(specifier);
  const known = loaded.get(specifier);
  if (known !== undefined) return known.exports;
  const chunk = { exports: {} };
  loaded.set(specifier, chunk);
  const file = path.join(__dirname, specifier);
  const run = codeCache.compile(
    file,
    "exports, require, module, __filename, __dirname, importModule",
  ) as Chunk;
  run(chunk.exports, load, chunk, file, __dirname, importModule);
  return chunk.exports;
}

load("./main.cjs");
