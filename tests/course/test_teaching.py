"""The syllabus, run sheets and glossary agree with the lessons, the console and the rules."""

import re

import pytest

from hrcourse.classroom.live.screens import catalogue
from hrcourse.classroom.plan import Plan
from hrcourse.launch import material
from hrcourse.publishing import notebooks
from tests.course import expectations

ROOT = material.CHECKOUT
TEACHING = ROOT / "docs" / "teaching"
RUN_SHEETS = sorted(TEACHING.glob("[0-9]*.md"))
LESSONS = {lesson.number: lesson for lesson in notebooks.lessons(ROOT)}
PARTS = ["The class game", "What to expect", "Common misconceptions", "Debrief", "On paper"]
CONSOLE = "\n".join(
    (ROOT / "hrcourse/classroom/pages" / name).read_text(encoding="utf-8")
    for name in ("plan.js", "console.js")
)
FIELDS = {
    "Pairing": "pairing",
    "The opponent": "opponent",
    "Seconds for a move (0 for no limit)": "seconds",
    "Questions afterwards, one on each line (optional)": "questions",
}


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def sections(path):
    first, *rest = re.split(r"^## (.*)\n", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return {"": first} | dict(zip(rest[::2], rest[1::2], strict=True))


def prose(number):
    return "\n".join(cell.source for cell in LESSONS[number].cells if not cell.is_code)


def minutes(text):
    return sum(map(int, re.findall(r"^\| (\d+) \|", text, re.MULTILINE)))


def filled_in(line):
    """The plan that the console sends, once its fields are set as a run sheet's line says."""
    (_, title), *fields = re.findall(r"\*\*(.+?):\*\* (.+?)(?: · |$)", line)
    (game,) = [game for game in catalogue() if game["title"] == title]
    plan = {"game": game["name"], "treatments": [["Standard", {}]]}
    named = False
    for label, text in fields:
        setting = next((s for s in game["choices"] + game["settings"] if s["label"] == label), None)
        assert setting or f'field("{label}"' in CONSOLE, f"the console has no field {label}"
        if setting:
            plan["treatments"][-1][1][setting["name"]] = value_of(setting, text)
        elif label == "Treatment":
            plan["treatments"][-1:] = plan["treatments"][-1:] * named + [
                [text, dict(plan["treatments"][-1][1])]
            ]
            named = True
        elif label == "A ready-made experiment":
            (design,) = [design for design in game["designs"] if design.pop("title") == text]
            plan |= design
        elif label == "Pairing":
            (plan["pairing"],) = re.findall(rf'(\w+): "{text}"', CONSOLE)
        else:
            name = FIELDS[label]
            plan[name] = {"seconds": int, "questions": str.splitlines}.get(name, str)(text)
    return Plan.read(plan)


def value_of(setting, text):
    options = [(o["value"], o["title"]) for o in setting.get("options", [])] or setting["offered"]
    if options:
        return {title: value for value, title in options}[text]
    return {"on": True, "off": False}[text] if setting["switch"] else int(text)


def test_every_lesson_has_its_run_sheet():
    assert [path.stem for path in RUN_SHEETS] == [each.path.stem for each in LESSONS.values()]


@each(RUN_SHEETS)
def test_a_run_sheet_has_every_part_and_fills_its_meeting(path):
    parts = sections(path)
    assert list(parts)[1:] == PARTS
    assert minutes(parts[""]) == 90
    for number in re.findall(r"\d", " ".join(re.findall(r"sections? \d(?: and \d)?", parts[""]))):
        assert f"## {number}. " in prose(path.name[:2])


@each([*RUN_SHEETS, TEACHING / "workshop.md"])
def test_the_console_accepts_the_class_game_as_it_is_written(path):
    text = sections(path)["The class game"].replace("\n  ", " ")
    plans = [filled_in(line) for line in re.findall(r"^- (.*)", text, re.MULTILINE)]
    assert plans and all(plan.definition.name == plan.game for plan in plans)
    for button in re.findall(r"[Pp]ress \*\*(.+?)\*\*", " ".join(text.split())):
        assert f'"{button}"' in CONSOLE


@each(RUN_SHEETS)
def test_every_figure_to_expect_is_derived(path):
    text = " ".join(sections(path)["What to expect"].split())
    for phrase in getattr(expectations, f"lesson{path.name[:2]}")():
        assert phrase in text
        text = text.replace(phrase, "")
    assert re.findall(r"(?<!lesson )\b\d[\d./,]*\d", text) == []


def test_the_workshop_fills_its_afternoon_from_sections_that_exist():
    text = sections(TEACHING / "workshop.md")[""]
    assert minutes(text) == 210
    cited = re.findall(r"\| (\d\d)(?: and \d\d)?: ([^|]+) \|", text)
    assert cited
    for number, headings in cited:
        for heading in re.split(r"; | to (?=[A-Z])", headings):
            assert re.search(rf"^#+ (\d\. )?{re.escape(heading)}$", prose(number), re.MULTILINE)


@pytest.mark.parametrize(("plan", "count"), [("Eight weeks", 15), ("Six weeks", 13)])
def test_a_plan_teaches_each_lesson_after_those_that_it_needs(plan, count):
    meetings = re.findall(r"\[(\d\d) ", sections(TEACHING / "README.md")[plan])
    taught = list(dict.fromkeys(["00", *meetings]))
    assert len(taught) == count
    for place, number in enumerate(taught):
        needs = re.search(r"^You need .*", prose(number), re.MULTILINE)[0]
        assert set(re.findall(r"lesson (\d\d)", needs)) <= set(taught[:place]), number


def test_each_term_of_the_glossary_is_marked_in_the_lesson_that_it_names():
    text = (ROOT / "docs/reference/glossary.md").read_text(encoding="utf-8")
    entries = re.findall(r"^\| (.+?) \| .+ \| \[(\d\d)\]", text, re.MULTILINE)
    terms = [term.lower() for term, _ in entries]
    assert terms == sorted(set(terms))
    assert {number for _, number in entries} == set(LESSONS)
    unmarked = [
        term
        for term, number in entries
        if not re.search(rf"\*{re.escape(term)}(e?s|ed)?\*", prose(number), re.IGNORECASE)
    ]
    assert unmarked == []


def test_links_lead_somewhere():
    pages = [
        *TEACHING.glob("*.md"),
        *(ROOT / "docs/reference" / f"{n}.md" for n in ("glossary", "errata")),
    ]
    for page in [*pages, ROOT / "docs/how-to/publish.md"]:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
