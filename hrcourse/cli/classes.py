"""The command that runs, lists, exports and deletes classes, and its arguments."""

import argparse
from collections.abc import Callable
from pathlib import Path

from hrcourse.cli.commands import write_new
from hrcourse.common.errors import InputError

ACTIONS = ("list", "export", "delete", "restore", "erase")


def add_actions(option: Callable[..., object]) -> None:
    option("--list", action="store_true", help="list the classes on this machine, deleted ones too")
    option("--export", type=Path, metavar="ZIP", help="write the class's tables and records")
    option("--names", action="store_true", help="export nicknames in place of pseudonyms")
    option("--delete", action="store_true", help="put the class among the deleted ones")
    option("--restore", action="store_true", help="bring a deleted class back")
    option("--erase", action="store_true", help="destroy a deleted class and all its data")


def class_(options: argparse.Namespace) -> None:
    from hrcourse.classroom import deleted, saved_classes

    name, asked = options.name, [f"--{action}" for action in ACTIONS if getattr(options, action)]
    if len(asked) > 1:
        raise InputError(f"{' and '.join(asked)} cannot be combined; give one at a time")
    if asked and not options.list and not name:
        raise InputError("name the class; hrcourse class --list shows them")
    if options.list:
        print("\n".join(map(str, saved_classes.listed())) or "There are no classes yet.")
        if gone := deleted.listed():
            print("\nDeleted, and kept until you --restore or --erase them:", *gone, sep="\n")
    elif options.export:
        _export(name, options.export, options.names)
    elif options.delete:
        command = f'hrcourse class "{deleted.delete(name)}"'
        print(f"Deleted the class {name}. Its data stays on this machine until you erase it.")
        print(f"To bring it back: {command} --restore\nTo erase it:      {command} --erase")
    elif options.restore:
        restored = deleted.restore(name)
        print(f'Restored the class as {restored}. Open it with: hrcourse class "{restored}"')
    elif options.erase:
        deleted.erase(name)
        print(f"Erased the deleted class {name} for good.")
    else:
        from hrcourse.classroom.web import server

        server.run(name, options.port, options.share, options.address, not options.no_browser)


def _export(name: str, path: Path, names: bool) -> None:
    from hrcourse.classroom import saved_classes
    from hrcourse.classroom.data import archive, tidy_tables

    data = archive.of_database(saved_classes.existing(name))
    write_new(path, tidy_tables.exported(data, names))
    print(f"Wrote {path}, {'with nicknames' if names else 'under pseudonyms'}.")
    if data.left_out:
        print(data.left_out)
