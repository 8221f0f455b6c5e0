"""Sets up confinement for a run of students' code, or refuses if this system has none."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hrcourse.common.errors import InputError
from hrcourse.isolation import readable
from hrcourse.isolation.frames import Frame
from hrcourse.isolation.process import CannotStart, Policy, Process

REMEDY = (
    "Use macOS, or Linux 6.2 or later, which on Windows means WSL 2. "
    "For work that you trust, add --unconfined, which runs it with your rights"
)


class CannotConfine(InputError):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"students' code cannot be confined here, so none was run: {cause}. {REMEDY}"
        )
        self.cause = cause


@contextmanager
def for_students(
    hidden: Iterable[Path] = (), unconfined: bool = False, packages: Iterable[str] = ()
) -> Iterator[Policy]:
    """`hidden` stays out of reach even if it lies among Python's own files.

    The folders of `packages` may be imported wherever they lie, as after `pip install -e`.
    """
    with TemporaryDirectory(prefix="hrcourse-", ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        if unconfined:
            # Not the current folder, which may be full of students' files.
            ours = [path for path in sys.path if Path(path).resolve() != Path.cwd()]
            yield Policy(folder, [*ours, str(readable.PACKAGE.parent)], None)
            return
        if sys.platform not in ("linux", "darwin"):
            raise CannotConfine("this system has neither Landlock nor Seatbelt")
        paths, imports = readable.permitted(folder / "imports", [*hidden, folder], packages)
        policy = Policy(folder, imports, paths)
        _try_out(policy)
        yield policy


def _try_out(policy: Policy) -> None:
    """A system may claim to confine and not do it, so a real process tries to read a file."""
    (secret := policy.folder / "secret").touch()
    try:
        with closing(Process("hrcourse.isolation.trial", policy)) as process:
            was_read = process.ask(Frame({"path": str(secret)})).head["was_read"]
    except CannotStart as error:
        raise CannotConfine(error.last_words) from None
    if was_read:
        raise CannotConfine("a trial process could read a file that was forbidden to it")
