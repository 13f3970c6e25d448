/** Bad usage or unreadable input. The command line prints the message and exits 2. */
export class InputError extends Error {
  override readonly name: string = "InputError";
  readonly reason: string;
  readonly file: string | undefined;
  readonly line: number | undefined;

  constructor(reason: string, file?: string, line?: number) {
    const place = [file, line].filter((part) => part !== undefined).join(":");
    super(place === "" ? reason : `${place}: ${reason}`);
    this.reason = reason;
    this.file = file;
    this.line = line;
  }
}

// Neither asks `instanceof Error`, which is false for an error from another realm, as Node's own are under Jest.
export function messageOf(error: unknown): string {
  return String((Object(error) as { message?: string }).message ?? error);
}

export function errorCode(error: unknown): unknown {
  return (Object(error) as { code?: unknown }).code;
}
