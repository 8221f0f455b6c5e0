"""Whose a file is, from the names that a platform or a person has given it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import takewhile
from typing import NamedTuple

from hrcourse.course import material
from hrcourse.course.marking.intake.files import Parts

CANVAS, MOODLE, BLACKBOARD = "Canvas", "Moodle", "Blackboard"
PATTERNS = {
    MOODLE: re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)"),
    BLACKBOARD: re.compile(r"(?P<name>.+)_attempt_(?P<when>\d{4}(-\d\d){5})_?(?P<file>.*)"),
    CANVAS: re.compile(
        r"(?P<name>[^\d\s]\S*?)_(?P<late>(?i:late)_)?(?P<id>\d+)_(?!20\d\d_)(?P<upload>\d{3,})"
        r"_(?P<file>.+\.\w+)"
    ),
}
RECEIPT = re.compile(r"Name: (.*) \((.+)\)")
ENDING = re.compile(r"(?i)(\.(ipynb|zip|json|txt))+$")
EDGE, END = r"(?<![^\W_])", r"(?![^\W_])"
NO_NAME = re.compile(
    rf"(?i){EDGE}((sheet(?!s)|week(?!s)|exercise|homework|hw|lesson|assignment|submission|solution|answer"
    r"|notebook|paper|untitled|copy of|copy|final|draft|checkpoint|resubmission|version|updated"
    rf"|hrcourse(-work)?)s?([ _-]?\d{{1,2}})?|v\d){END}|\(\d\)"
)
MOST_ATTEMPTS = 4  # more files of one sheet than this are taken to be different students'
NUMBERED = ("student", "s", "user", "id", "group", "team")  # a number after these is a name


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
    # Canvas gives each upload its own number, so one that is repeated is a date or a course's code.
    uploads = {m.string: m["upload"] for platform, _, m in matches.values() if platform == CANVAS}
    uses = Counter(uploads.values())
    matches = {p: m for p, m in matches.items() if uses[uploads.get(m[2].string, "")] < 2}
    stems: dict[Parts, set[str]] = defaultdict(set)
    people = {}
    for path, (platform, depth, match) in matches.items():
        if platform == BLACKBOARD:
            stems[path[:depth]].add(match["name"])
            if match["file"] == ".txt" and (receipt := RECEIPT.match(receipts.get(path, ""))):
                people[match["name"]] = Student(receipt[1], receipt[2], platform)
    titles = {folder: _shared_words(its) for folder, its in stems.items()}
    origins = {}
    for path, (platform, depth, match) in matches.items():
        if platform == BLACKBOARD:
            # The assignment's title comes first, and either may have underscores in it.
            username = match["name"].split("_", titles[path[:depth]])[-1]
            student = people.get(match["name"], Student(username, username, platform))
        else:
            student = Student(match["name"], match["id"], platform)
        fields = match.groupdict()
        file = match["file"] if depth == len(path) - 1 else path[-1]
        origins[path] = Origin(student, file, fields.get("when", ""), bool(fields.get("late")))
    return origins


def _shared_words(stems: set[str]) -> int:
    columns = zip(*(stem.split("_")[:-1] for stem in stems), strict=False)
    return len([*takewhile(lambda words: len(set(words)) == 1, columns)])


def _match(path: Parts) -> tuple[str, int, re.Match[str]] | None:
    for depth, part in enumerate(path):
        for platform, pattern in PATTERNS.items():
            if match := pattern.fullmatch(part):
                return platform, depth, match
    return None


def from_names(sheets: Mapping[Parts, str]) -> dict[Parts, Student]:
    """Students from plain folders and files, given each file's sheet, or "" if it is unknown."""
    titles = sorted(path.stem for path in (material.source() / "solutions").glob("*.ipynb"))
    stems = {path: _without(sheet, _name_in(path[-1], titles)) for path, sheet in sheets.items()}
    folders = {
        path: tuple(name for part in path[:-1] if (name := _name_in(part, titles)))
        for path in sheets
    }
    while len(firsts := {names[:1] for names in folders.values()}) == 1 and firsts != {()}:
        inside = {(*folders[path][1:], stems[path])[0] for path in sheets}
        if len(inside) == 1 or "" in inside:
            break  # the one folder is a student's, and not a wrapper round the class
        folders = {path: names[1:] for path, names in folders.items()}
    shared = _shared_folders(sheets, folders, stems)
    names = {}
    for path, folder in folders.items():
        own = [stems[path]] * (not folder or folder in shared)
        names[path] = "/".join(dict.fromkeys(filter(None, [*folder, *own])))
    handed_in = Counter((names[path].casefold(), sheet) for path, sheet in sheets.items())
    students: dict[str, Student] = {}
    found = {}
    for path, name in names.items():
        if not name or handed_in[name.casefold(), sheets[path]] > MOST_ATTEMPTS:
            name = ENDING.sub("", "/".join(path))
        found[path] = students.setdefault(name.casefold(), Student(name))
    return found


def unclaimed(paths: Iterable[Parts], owners: Mapping[Parts, Student]) -> list[Parts]:
    """Of files that are no sheets, those in no one student's folder, or the folders of these."""
    within: dict[Parts, set[Student]] = defaultdict(set)
    for path, student in owners.items():
        for depth in range(len(path)):
            within[path[:depth]].add(student)
    stems = {_stem(path) for path in owners}  # ann.pdf goes with ann.ipynb
    found = set()
    for path in paths:
        depth = sum(path[:n] in within for n in range(len(path)))
        if depth and len(within[path[: depth - 1]]) > 1 and _stem(path) not in stems:
            found.add(path[:depth])
    return sorted(found)


def _stem(path: Parts) -> Parts:
    return *path[:-1], path[-1].rsplit(".", 1)[0]


def _shared_folders(
    sheets: Mapping[Parts, str], folders: Mapping[Parts, Parts], stems: Mapping[Parts, str]
) -> set[Parts]:
    """One sheet under several names is several students', unless most have a folder each."""
    rivals: dict[tuple[Parts, str], set[str]] = defaultdict(set)
    for path, sheet in sheets.items():
        if sheet and stems[path] and folders[path]:
            rivals[folders[path], sheet].add(stems[path].casefold())
    shared = {folder for (folder, _), names in rivals.items() if len(names) > 1}
    if len({*folders.values()} - {()}) > 2 * len(shared):
        return {folder for (folder, _), names in rivals.items() if len(names) > MOST_ATTEMPTS}
    return shared


def _name_in(part: str, titles: list[str]) -> str:
    """What is left without the words that anybody might have used."""
    name = ENDING.sub("", part)
    for title in titles:
        name = re.sub(re.escape(title), " ", name, flags=re.IGNORECASE)
    return " ".join(NO_NAME.sub(" ", name).split()).strip(" _-.")


def _without(sheet: str, name: str) -> str:
    """A name without the number of its sheet, unless that numbers the student."""
    rest = re.sub(f"{EDGE}{sheet}{END}", "", name, count=1).strip(" _-.") if sheet else name
    return name if rest.lower() in NUMBERED else rest
