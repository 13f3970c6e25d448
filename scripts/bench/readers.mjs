import { READERS } from "../lib/readers.mjs";
import { row } from "./measure.mjs";

const SIZE = 20_000;
const SCALE = 16;
/** A time below this is mostly noise, and would make a ratio meaningless. */
const FLOOR_MS = 1;

async function time(read, text) {
  const start = performance.now();
  try {
    await read(text);
  } catch (error) {
    if (error.name !== "InputError") throw error;
  }
  return Math.max(performance.now() - start, FLOOR_MS);
}

async function growth(read, unit) {
  const ms = (size) => time(read, unit.repeat(Math.ceil(size / unit.length)));
  return (await ms(SIZE * SCALE)) / (await ms(SIZE));
}

/** Repeats every piece and every pair of pieces, and reports the text on which each reader's time grows fastest. */
export async function benchReaders() {
  console.log(`The readers: time on ${SCALE} times the text, at worst. Quadratic would be ${SCALE ** 2}`);
  for (const [name, { read, pieces }] of Object.entries(READERS)) {
    const units = pieces.flatMap((first, index) => pieces.slice(index).map((second) => first + second));
    let worst = { ratio: 0, unit: "" };
    for (const unit of units) {
      let ratio = await growth(read, unit);
      // One garbage collection can double a ratio, so a new worst has to repeat itself.
      for (let retry = 0; retry < 2 && ratio > worst.ratio; retry++)
        ratio = Math.min(ratio, await growth(read, unit));
      if (ratio > worst.ratio) worst = { ratio, unit };
    }
    row(`${name}, on ${JSON.stringify(worst.unit)} repeated`, worst.ratio, "×", { atMost: 4 * SCALE });
  }
}
