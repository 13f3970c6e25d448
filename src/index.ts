export { createGate } from "./gate/create-gate.js";
export type { Admission, Gate, GateOptions, RefusalCode } from "./gate/create-gate.js";
export type { Detect, Evidence, Floor, Floors } from "./gate/floor.js";
export type { RequiredFloor } from "./gate/floor.js";
