"""Whose a file is, from the names that a platform or a person has given it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from os.path import commonprefix
from typing import NamedTuple

from hrcourse.course import material
from hrcourse.course.marking.intake.files import Parts

CANVAS, MOODLE, BLACKBOARD = "Canvas", "Moodle", "Blackboard"
PATTERNS = {
    MOODLE: re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)"),
    BLACKBOARD: re.compile(r"(?P<name>.+)_attempt_(?P<when>\d{4}(-\d\d){5})_?(?P<file>.*)"),
    CANVAS: re.compile(r"(?P<name>[^\d\s]+?)_(?P<late>(?i:late)_)?(?P<id>\d+)_\d{3,}_(?P<file>.+)"),
}
RECEIPT = re.compile(r"Name: (.*) \((.+)\)")
ENDING = re.compile(r"(?i)(\.(ipynb|zip|json|txt))+$")
EDGE, END = r"(?<![^\W_])", r"(?![^\W_])"
NO_NAME = re.compile(
    rf"(?i){EDGE}((sheet|exercise|homework|hw|week|lesson|assignment|submission|solution|answer"
    r"|notebook|paper|untitled|copy of|copy|final|draft|checkpoint|resubmission|hrcourse|version)s?"
    rf"([ _-]?\d{{1,2}})?|v\d){END}|\(\d+\)"
)
NUMBERED = ("", "student", "s", "user", "id", "group", "team")  # a number after these is a name


class Student(NamedTuple):
    name: str
    id: str = ""
    platform: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.id not in ("", self.name) else self.name


class Origin(NamedTuple):
    """`file` is the name that the student gave, and `when` orders attempts if it is known."""

    student: Student
    file: str
    when: str = ""
    is_late: bool = False


def from_platforms(paths: Iterable[Parts], receipts: Mapping[Parts, str]) -> dict[Parts, Origin]:
    """The files that a platform has named. Blackboard adds a text file, here called a receipt."""
    matches = {path: found for path in paths if (found := _match(path))}
    stems: dict[Parts, set[str]] = defaultdict(set)
    people = {}
    for path, (platform, depth, match) in matches.items():
        if platform == BLACKBOARD:
            stems[path[:depth]].add(match["name"])
            if match["file"] == ".txt" and (receipt := RECEIPT.match(receipts.get(path, ""))):
                people[match["name"]] = Student(receipt[1], receipt[2], platform)
    origins = {}
    for path, (platform, depth, match) in matches.items():
        if platform == BLACKBOARD:
            # The assignment's title comes first, and either may have underscores in it.
            username = match["name"][commonprefix([*stems[path[:depth]]]).rfind("_") + 1 :]
            student = people.get(match["name"], Student(username, username, platform))
        else:
            student = Student(match["name"], match["id"], platform)
        fields = match.groupdict()
        file = match["file"] if depth == len(path) - 1 else path[-1]
        origins[path] = Origin(student, file, fields.get("when", ""), bool(fields.get("late")))
    return origins


def _match(path: Parts) -> tuple[str, int, re.Match[str]] | None:
    for depth, part in enumerate(path):
        for platform, pattern in PATTERNS.items():
            if match := pattern.fullmatch(part):
                return platform, depth, match
    return None


def from_names(sheets: Mapping[Parts, str]) -> dict[Parts, Student]:
    """Students from plain folders and files, given each file's sheet, or "" if it is unknown."""
    is_numbered = all(_without(sheet, path[-1]) != path[-1] for path, sheet in sheets.items())
    titles = sorted(path.stem for path in (material.source() / "solutions").glob("*.ipynb"))
    folders, stems = {}, {}
    for path, sheet in sheets.items():
        folders[path] = tuple(name for part in path[:-1] if (name := _name_in(part, titles)))
        stems[path] = _name_in(path[-1], titles)
        if is_numbered and (rest := _without(sheet, stems[path])).lower() not in NUMBERED:
            stems[path] = rest
    while len(firsts := {names[:1] for names in folders.values()}) == 1 and firsts != {()}:
        inside = {(*folders[path][1:], stems[path])[0] for path in sheets}
        if len(inside) == 1 or "" in inside:
            break  # the one folder is a student's, and not a wrapper round the class
        folders = {path: names[1:] for path, names in folders.items()}
    rivals: dict[tuple[Parts, str], set[str]] = defaultdict(set)
    for path, sheet in sheets.items():
        rivals[folders[path], sheet].add(stems[path].casefold())
    # A folder with one sheet under several names holds several students' work.
    shared = {
        folder for (folder, sheet), names in rivals.items() if sheet and len(names - {""}) > 1
    }
    students: dict[str, Student] = {}
    found = {}
    for path in sheets:
        names = [*folders[path]]
        if stems[path] and (not names or folders[path] in shared):
            names.append(stems[path])
        name = "/".join(dict.fromkeys(names)) or ENDING.sub("", "/".join(path))
        found[path] = students.setdefault(name.casefold(), Student(name))
    return found


def _name_in(part: str, titles: list[str]) -> str:
    """What is left without the words that anybody might have used."""
    name = ENDING.sub("", part)
    for title in titles:
        name = re.sub(re.escape(title), " ", name, flags=re.IGNORECASE)
    return " ".join(NO_NAME.sub(" ", name).split()).strip(" _-.")


def _without(sheet: str, name: str) -> str:
    found = re.sub(f"{EDGE}{sheet}{END}", "", name, count=1) if sheet else name
    return name if found == name else found.strip(" _-.")
