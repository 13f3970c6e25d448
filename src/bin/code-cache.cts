import fs = require("node:fs");
import vm = require("node:vm");
import zlib = require("node:zlib");

const { env, argv, version, versions, arch, execPath } = process;
const isOff = Boolean(env.NODE_DISABLE_COMPILE_CACHE || env.NODE_V8_COVERAGE);

/** A cache has only the functions that its run called, so each command keeps its own. */
const command = /^-*([a-z-]{1,16})$/.exec(argv[2] ?? "")?.[1] ?? "check";

interface Compiled {
  readonly cacheFile: string;
  readonly seed: number;
  readonly script: vm.Script;
}

const unsaved: Compiled[] = [];

/**
 * A file's code as a function of these parameters. Its cache is beside it: whoever can write there can already change
 * the code. A cache that is missing, unsound or cannot be saved only costs time.
 */
function compile(file: string, parameters: string): unknown {
  const source = `(function (${parameters}) {${fs.readFileSync(file, "utf8")}\n})`;
  if (isOff) return new vm.Script(source, { filename: file }).runInThisContext();

  const cacheFile = `${file}.${command}.${version}.cache`;
  // V8 checks only the source's length, and trusts the cache's bytes.
  const seed = zlib.crc32(source, zlib.crc32([versions.v8, arch, execPath].join()));
  const cachedData = readCache(cacheFile, seed);
  const script = new vm.Script(source, { filename: file, cachedData });
  if (cachedData === undefined || script.cachedDataRejected) unsaved.push({ cacheFile, seed, script });
  return script.runInThisContext();
}

/** A cache file is V8's data, then four bytes of checksum. */
function readCache(cacheFile: string, seed: number): Buffer | undefined {
  const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(cacheFile, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    const { uid, mode } = fs.fstatSync(descriptor);
    // In a shared folder, another user can add a file without being able to change ours. Windows has no such bits.
    if (process.geteuid && (uid !== process.geteuid() || (mode & 0o022) !== 0)) return undefined;
    const bytes = fs.readFileSync(descriptor);
    const data = bytes.subarray(0, -4);
    return bytes.readUInt32LE(data.length) === zlib.crc32(data, seed) ? data : undefined;
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

function saveCache({ cacheFile, seed, script }: Compiled): void {
  const staged = `${cacheFile}.${process.pid}.cache`;
  // Opened first, so that a read-only install does not pay for making the data.
  const descriptor = fs.openSync(staged, "wx", 0o600);
  try {
    const data = script.createCachedData();
    const checksum = Buffer.alloc(4);
    checksum.writeUInt32LE(zlib.crc32(data, seed));
    fs.writeFileSync(descriptor, Buffer.concat([data, checksum]));
    fs.closeSync(descriptor);
    fs.renameSync(staged, cacheFile);
  } catch {
    fs.unlinkSync(staged);
  }
}

process.on("exit", (status) => {
  try {
    // A run that stopped on bad input has compiled little.
    if (status <= 1) unsaved.forEach(saveCache);
  } catch {
    // The next run compiles again.
  }
});

export = { compile };
