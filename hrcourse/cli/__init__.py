"""The hrcourse command. Bad input exits with 2 and one plain message."""

import io
import os
import sys
from collections.abc import Sequence

from hrcourse.cli.arguments import parser
from hrcourse.common.errors import InputError


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a Windows pipe has no λ
    # Jupyter imports jsonschema, which spends two seconds on this optional grammar for a format
    # that none of Jupyter's schemas uses. None makes the import fail.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    try:
        options = parser().parse_args(arguments)
        options.run(options)
    except InputError as error:
        print(f"hrcourse: {error}", file=sys.stderr)
        return 2
    except ImportError as error:
        print(f"hrcourse: {error}; to see what is wrong, run: hrcourse doctor", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("hrcourse: interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:  # as when the output is piped to head
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
