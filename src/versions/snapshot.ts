/** Snapshot releases are throwaway builds, which ship no floor. */
export function isSnapshot(version: string): boolean {
  return /^v?0\.0\.0-/.test(version);
}
