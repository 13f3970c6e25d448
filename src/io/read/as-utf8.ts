const ENCODINGS = new Map([
  [0xfffe, "utf-16le"],
  [0xfeff, "utf-16be"],
]);

/** The same bytes, unless they are UTF-16, which Visual Studio and PowerShell save with a byte order mark. */
export function asUtf8(bytes: Buffer): Buffer {
  const encoding = bytes.length >= 2 ? ENCODINGS.get(bytes.readUInt16BE()) : undefined;
  return encoding === undefined ? bytes : Buffer.from(new TextDecoder(encoding).decode(bytes));
}
