"""Defines the commands `assess` and `grade`, which set and mark work."""

import argparse
from collections.abc import Callable
from pathlib import Path
from statistics import fmean

from hrcourse.cli.values import between
from hrcourse.course import COURSE

Command = Callable[[Callable[[argparse.Namespace], None], str], Callable[..., object]]
MAX_REMARKS = 15


def add_commands(command: Command) -> None:
    option = command(grade, "mark submitted sheets; the students' code is run, confined")
    option("dir", type=Path, metavar="DIR", help="a folder of notebooks, or a platform's zip")
    option("--out", type=Path, metavar="DIR", help="where the marks go (default: DIR/marks)")
    about = "mark only this sheet, such as 05 or mock; may be repeated"
    option("--sheet", action="append", default=[], metavar="NN", help=about)
    about = "the platform's class list or grading worksheet; Brightspace and groups need it"
    option("--students", type=Path, metavar="FILE", help=about)
    about = "the key.json of an assessed sheet that was set on another machine"
    option("--key", type=Path, action="append", default=[], metavar="FILE", help=about)
    about = "processor time for one statement, or one checked function (default: %(default)s)"
    option("--seconds", type=between(float, 0.5, 3600), default=30, metavar="T", help=about)
    about = "megabytes for one notebook (default: %(default)s)"
    option("--memory", type=between(int, 250, 64_000), default=1000, metavar="MB", help=about)
    about = "how many notebooks run at once (default: one for each core)"
    option("--jobs", type=between(int, 1, 64), metavar="N", help=about)
    about = "run the students' code with your rights; only for work that you trust"
    option("--unconfined", action="store_true", help=about)

    option = command(assess, "write an assessed sheet or the mock exam for each student, and a key")
    option("paper", metavar="PAPER", help=f"one of {', '.join(COURSE.papers)}")
    option("dir", type=Path, metavar="DIR", help="a new folder")
    about = "the class list, as CSV or xlsx (default: one copy, for practice)"
    option("--students", type=Path, metavar="FILE", help=about)
    about = "any secret text, which fixes everybody's numbers (default: a new one)"
    option("--seed", metavar="S", help=about)


def grade(options: argparse.Namespace) -> None:
    from hrcourse.marking import grading
    from hrcourse.marking.verdicts import NotebookLimits

    folder, marked_sheets, remarks, imports = grading.grade(
        COURSE,
        options.dir,
        options.out,
        NotebookLimits(options.seconds, options.memory),
        jobs=options.jobs,
        sheets=options.sheet,
        key_files=options.key,
        class_list=options.students,
        unconfined=options.unconfined,
    )
    done = [marked for marked in marked_sheets if marked.is_marked]
    for title in sorted({marked.scheme.title for marked in done}):
        its = [marked for marked in done if marked.scheme.title == title]
        marks, checked = its[0].scheme.marks, len(its[0].scheme.checked)
        mean, so_far = fmean(s.total for s in its), " so far" * any(s.awaiting for s in its)
        print(
            f"{title}: {len(its)} marked, with a mean of {mean:.1f} of {marks}{so_far} "
            f"({checked} for checked answers, {marks - checked} for written ones)."
        )
    if remarks:
        print("\nFor your attention:", *remarks[:MAX_REMARKS], sep="\n- ")
    if len(remarks) > MAX_REMARKS:
        print(f"- and {len(remarks) - MAX_REMARKS} more, in {folder / 'remarks.txt'}")
    print(f"\nWrote {folder / 'gradebook.csv'}, and feedback in {folder / 'feedback'}.")
    if imports:
        print(f"Import into your platform: {', '.join(imports)}.")
    if awaiting := sum(marked.awaiting for marked in marked_sheets):
        print(
            f"Answers still to mark by hand: {awaiting}. Read {folder / 'written.html'}, "
            "fill in the by-hand tables beside it, and run this again."
        )


def assess(options: argparse.Namespace) -> None:
    from hrcourse.marking import class_lists
    from hrcourse.marking.assessing import keys, write_papers

    class_list = class_lists.read(options.students) if options.students else None
    students = class_lists.distinct_students(class_list) if class_list else [keys.ALONE]
    write_papers.write(COURSE, options.paper, options.dir, students, options.seed)
    if class_list:
        print(f"Students: {'; '.join(students)}")
    if class_list and class_list.passed_over:
        print(f"Not taken for students: {'; '.join(class_list.passed_over)}")
    count = len(students)
    print(f"Wrote {count} {'copy' if count == 1 else 'copies'} to {options.dir / 'papers'}.")
    print(f"The answers are in {options.dir / 'key'}. Keep that folder to yourself.")
    print("To mark what comes back: hrcourse grade FOLDER")
