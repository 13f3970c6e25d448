/** Every file that a write makes for its own use starts like this. */
export const STAGING_PREFIX = ".release-floors-";

export function isStagingFile(path: string): boolean {
  return path.includes(STAGING_PREFIX) && /(?:^|\/)\.release-floors-[\w-]+\.(?:tmp|lock)$/.test(path);
}
