export { createGate } from "./gate/create-gate.js";
export type { Admission, Gate, GateOptions, RefusalCode, Validation } from "./gate/create-gate.js";
export type { Detect, Evidence, Floor, Floors } from "./gate/floor.js";
export type { RequiredFloor } from "./gate/floor.js";
export type { ParseSource, Sources } from "./gate/upload/scan-sources.js";
