#!/usr/bin/env node
import nodeModule = require("node:module");

// Compiling the bundle is a large part of a short run. Node has this from 22.1 on.
(nodeModule as { enableCompileCache?: () => unknown }).enableCompileCache?.();
require("./main.cjs");
