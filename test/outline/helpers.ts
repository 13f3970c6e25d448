import { addAnnotation } from "../../src/outline/parsers/annotate/add-annotation.js";
import { loadParser } from "../../src/outline/parsers/load-parser.js";

export async function parse(path, text) {
  return (await loadParser(path))!(text);
}

/** The text with an annotation added to every doc that takes one, or to those of the given names. */
export async function annotated(path, text, value = "1.10", names?) {
  const source = { file: path, path, text };
  return (await parse(path, text))!
    .filter(({ name }) => names?.includes(name) ?? true)
    .flatMap((declaration) => addAnnotation(source, declaration, value) ?? [])
    .sort((left, right) => right.at.start - left.at.start)
    .reduce((result, edit) => result.slice(0, edit.at.start) + edit.text + result.slice(edit.at.end), text);
}

/** A file in each language, with its doc comments in many shapes. */
export const SAMPLES = {
  "Zip.java": `import java.util.*;
/** Zips é and 😀. */
public class Zip<T> extends ArrayList<T> implements java.io.Closeable {
  /** Limits. **/
  public static final int MAX = 1, MIN = 0;
  /**
   * Makes one.
   */
  public Zip() {}
  /**
   * Reads.
   * @param names the names */
  @SafeVarargs public final <K> void read(final java.util.Map.Entry<K, T>[] all, int sizes[], K... names) {}
  /// Closes.
  @Override public void close() {}
  @Deprecated protected void old() {}
  void local() {}
  /** @hidden */
  public void hidden() {}
  public interface Entry { int size(); private void help() {} }
  public enum Mode { FAST(1); Mode(int level) {} }
  public record Range(int from, long to) { public Range {} }
  private static class Inner { public void run() {} }
}
`,
  "zip.go": `package zip

// Open opens é.
//
//go:noinline
func Open() {}

// String names it.
func (r *Reader[T]) String() string { return "" }

/* Reader reads. */
type Reader[T any] struct {
	Sizer
	// Name is a name.
	Name, Path string
	size       int // A trailing comment.
	Last       int
}

// Size is the size.
func (r Reader[T]) Size() int { return r.size }

// Reset starts again.
//
// Deprecated: Open another.
func (r Reader[T]) Reset() {}

type Sizer interface {
	// Size is the size.
	Size() int
}

type Mode int

// The modes.
const (
	// Fast is fast.
	Fast Mode = iota
	Small
	Limit = 3
)

type hidden struct{}

func (hidden) Run() {}
`,
  "zip.ts": `/** Zips é and 😀. */
export class Zip<T> extends Array<T> implements Sized {
  /** Makes one. */
  constructor() { super(); }
  /**
   * @example
   * zip.size
   */
  size = 0;
  private secret = 1;
  #own = 1;
  _cache = this.secret + this.#own;
  override toString(): string { return ""; }
}
interface Sized { size: number }
/** @deprecated */
const open = () => 1;
/** @internal */
export function help() {}
export type Options = { level: number };
export enum Mode { Fast }
export namespace Util { export const a = 1; const b = a; }
export {
  /** Opens. */
  open as unzip,
};
`,
  "zip.cjs": `/** Zips. */
function Zip() {}
/** Reads. */
Zip.prototype.read = function () {};
function local() {}
/** Opens. */
exports.open = () => local();
module.exports.Zip = Zip;
if (!Zip) return;
`,
  "zip.py": `import typing
__all__ = ["Zip", "LIMIT"]
__all__ += ("unzip",)

#: The limit, é.
LIMIT = 1

class Zip(typing.List[int], metaclass=type):
    r"""Zips \\d."""

    size: int = 0
    """The size."""

    def __init__(self):
        #: The name.
        self.name = ""

    @typing.no_type_check
    async def read(self, path):
        '''Reads.

        Parameters
        ----------
        path : str
        '''

    def old(self):
        """
        .. deprecated:: 1.0
        """

    def _help(self): 'Helps "a"'

if typing.TYPE_CHECKING:
    def unzip():
        """Unzips. \\
        """

def unlisted(): pass
`,
  "zip.php": `<?php
namespace Acme;

/** Zips é. */
final class Zip extends \\ArrayObject implements \\Countable {
\tuse Sized;
\t/** The limit. */
\tconst MAX = 1;
\t/** @var int */
\tpublic $size;
\t/**
\t * Makes one.
\t */
\tfunction __construct() {}
\t/** {@inheritDoc} */
\tpublic function count(): int { return 0; }
\tprotected function help() {}
\tpublic function _old() {}
}
trait Sized {}
if ( ! function_exists( 'unzip' ) ) :
\t/** @deprecated */
\tfunction unzip() {}
endif;
/** @access private */
function hidden() {}
`,
  "zip.ex": `defmodule Acme.Zip do
  @moduledoc """
  Zips é.
  """
  @behaviour Access
  @typedoc "A zip."
  @type t :: term
  @doc "Opens." # A comment.
  @spec open(t, term) :: t
  def open(zip, mode \\\\ :fast)
  def open(zip, _) when is_map(zip), do: help(zip)
  def open(zip, _), do: zip
  @doc false
  def hidden, do: 1
  @impl true
  def fetch(_, _), do: :error
  @deprecated "Use open/2"
  defmacro old(a), do: a
  defp help(zip), do: zip
  @doc ~S"Sizes."
  @callback size(t) :: integer
end

defmodule Acme.Hidden do
  @moduledoc false
  def run, do: 1
  defmodule Shown do
  end
end
`,
  "plugins/modules/zip.py": `DOCUMENTATION = r"""
module: zip
short_description: Zips é
options:
  path:
    description:
      - The path.
    # A comment.
  format:
    description: |
      The format.
    type: dict # A comment.
    suboptions:
      level:
        description: The level.
        deprecated: {why: old}
  flow: {description: Short.}
"""
RETURN = '''
size:
  description: The size.'''

def main():
    pass
`,
};
