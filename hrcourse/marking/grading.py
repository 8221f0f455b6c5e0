"""Marking a folder of submissions, from start to finish."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from hrcourse.checks.course import Course
from hrcourse.common.errors import InputError, quoted
from hrcourse.isolation.policy import for_students
from hrcourse.isolation.process import Policy
from hrcourse.marking import class_lists, schemes, scores
from hrcourse.marking.assessing import keys
from hrcourse.marking.intake.submissions import Submission, Unread, gather
from hrcourse.marking.notebook_run import Limits, NotebookRun
from hrcourse.marking.output import gradebook, hand, pages, tables
from hrcourse.marking.output.folder import DETAILS, Folder, holds_marks
from hrcourse.marking.running import pool
from hrcourse.marking.scores import Script

Progress = Callable[[int, int], object]  # notebooks run, and notebooks to run


class Marking(NamedTuple):
    folder: Path
    scripts: list[Script]
    remarks: list[str]
    imports: list[str]  # the files that the platform takes


def grade(
    course: Course,
    source: Path,
    out: Path | None = None,
    limits: Limits | None = None,
    *,
    jobs: int | None = None,
    sheets: Sequence[str] = (),
    key_files: Sequence[Path] = (),
    class_list: Path | None = None,
    unconfined: bool = False,
    progress: Progress = lambda done, total: None,
) -> Marking:
    limits = limits or Limits()
    folder = Folder(course, _destination(source, out), limits)
    hand.read(folder.path)  # a slip in a table is reported before the wait
    export = class_lists.read(class_list) if class_list else None
    listed = {entry.id for entry in export.entries} if export else set()
    submissions, unread = _intake(course, source, folder.path, sheets, key_files, listed)
    unread = [file for file in unread if not _is_class_list(source / file.path, class_list)]

    wanted = [pool.Job(s.paper, s.notebook.code, s.companions) for s in submissions]
    key_folders = [key if key.is_dir() else key.parent for key in key_files]
    material = [course.material / part for part in ("notebooks", "solutions", "docs")]
    hidden = [source, folder.path, *key_files, *key_folders, *material]
    with for_students(hidden, unconfined) as policy:
        folder.save()
        due = {job.fingerprint: job for job in wanted}
        failures = _run(course, due, folder, limits, jobs, policy, progress)
    marked: list[tuple[Submission, NotebookRun]] = []
    for submission, job in zip(submissions, wanted, strict=True):
        if failure := failures.get(job.fingerprint):
            why = f"it could not be run ({failure!r}); grade again"
            unread.append(Unread(submission.path, submission.origin, why))
        else:
            marked.append((submission, folder.results[job.fingerprint]))

    scripts = scores.scripts(marked)
    waiting, possible = _for_hand_marking(course, unread, scripts, sheets)
    everything = [*scripts, *waiting, *possible]
    scripts, strays = hand.applied(everything, hand.read(folder.path), folder.marked, not sheets)
    sure = len(everything) - len(possible)
    scripts = scripts[:sure] + [script for script in scripts[sure:] if script.is_marked]
    scripts.sort(key=lambda script: (str(script.student).casefold(), script.paper.title))
    unmarked = [file.origin.student for file in unread if file.is_work]
    book = gradebook.gradebook(scripts, unmarked, export)
    remarks = [*book.remarks, *_unread_remarks(unread, scripts), *scores.remarks(scripts), *strays]
    try:
        hand.add_tables(folder, scripts)
        folder.remove_all_but(book.files, "gradebook-*.csv")
        for name, table in book.files.items():
            folder.write_text(name, table)
        folder.write_text(DETAILS, tables.details(scripts))
        folder.write_text("written.html", pages.written(scripts))
        feedback = dict(pages.feedback([script for script in scripts if script.is_marked]))
        folder.remove_all_but(feedback, f"{pages.FEEDBACK}*")
        for name, page in feedback.items():
            folder.write_text(name, page)
        remarks = folder.remarks + remarks
        folder.write_text("remarks.txt", "".join(f"{remark}\n" for remark in remarks))
    finally:
        folder.save()
    return Marking(folder.path, scripts, remarks, book.imports)


def _is_class_list(path: Path, class_list: Path | None) -> bool:
    return class_list is not None and path.resolve() == class_list.resolve()


def _for_hand_marking(
    course: Course, unread: Sequence[Unread], scripts: Sequence[Script], sheets: Sequence[str]
) -> tuple[list[Script], list[Script]]:
    """Scripts for files whose sheet is clear, and for each other sheet that a file might be."""
    present = {script.paper.name: script.paper for script in scripts}
    present |= {file.paper.name: file.paper for file in unread if file.paper}
    known = schemes.sheets(course) | present
    wanted = [known[name] for sheet in sheets or known if (name := sheet.zfill(2)) in known]
    usual = [paper for paper in wanted if paper.name in present]
    taken = {(script.student, script.paper.name) for script in scripts}

    def untaken(pairs: Iterable[tuple[Unread, schemes.Scheme]]) -> Iterator[Script]:
        for file, paper in pairs:
            if (key := (file.origin.student, paper.name)) not in taken:
                taken.add(key)
                yield scores.for_hand_marking(file, paper)

    def is_clear(file: Unread, paper: schemes.Scheme) -> bool:
        return file.paper.name == paper.name if file.paper else file.is_work and len(usual) == 1

    clear = [*untaken((f, p) for f in unread for p in usual if is_clear(f, p))]
    return clear, [*untaken((f, p) for f in unread if not f.paper for p in wanted)]


def _unread_remarks(unread: Sequence[Unread], scripts: Sequence[Script]) -> Iterator[str]:
    by_hand = {(s.student, s.submission.path): s for s in scripts}
    students = {script.student for script in scripts}
    for file in unread:
        student = file.origin.student
        said = f"{file.path} was not marked: {file.why}."
        if script := by_hand.get((student, file.path)):
            if script.awaiting:
                yield f"{said} Fill in all the by-hand rows for {student}."
        elif student in students:
            yield said
        else:
            yield f"{said} To mark it by hand, add rows for {student} to a by-hand table."


def _destination(source: Path, out: Path | None) -> Path:
    if not source.exists():
        raise InputError(f"there is no folder or file {source}")
    if out is None:
        out = source / "marks" if source.is_dir() else source.with_name(f"{source.stem}-marks")
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file; name a folder for the marks with --out")
    if not holds_marks(out) and any(any(out.glob(pattern)) for pattern in ("*.ipynb", "*.zip")):
        raise InputError(f"{out} holds submissions; name another folder for the marks with --out")
    return out


def _intake(
    course: Course,
    source: Path,
    out: Path,
    sheets: Sequence[str],
    key_files: Sequence[Path],
    listed: Collection[str],
) -> tuple[list[Submission], list[Unread]]:
    def is_skipped(folder: Path) -> bool:
        is_ours = folder.resolve() == out.resolve() or holds_marks(folder)
        return is_ours or keys.holds_key(folder)

    found, unread = gather(course, source, keys.copies(key_files), is_skipped, listed)
    present = sorted({s.paper.name for s in found} | {f.paper.name for f in unread if f.paper})
    if not present:
        why = f": {unread[0].path} cannot be marked, since {unread[0].why}" if unread else ""
        raise InputError(f"found no exercise sheet in {source}{why}")
    wanted = [sheet.zfill(2) for sheet in sheets] or present
    if absent := [sheet for sheet in wanted if sheet not in present]:
        raise InputError(f"nobody handed in {quoted(absent[0])}; there is {', '.join(present)}")
    return [submission for submission in found if submission.paper.name in wanted], unread


def _run(
    course: Course,
    wanted: Mapping[str, pool.Job],
    folder: Folder,
    limits: Limits,
    jobs: int | None,
    policy: Policy,
    progress: Progress,
) -> dict[str, Exception]:
    """Each result is saved as it comes, so a marking that is cut off goes on where it was."""
    due = {key: job for key, job in wanted.items() if key not in folder.results}
    failures = {}
    progress(0, len(due))
    with closing(
        pool.results(due, course, limits, jobs or pool.usual_jobs(limits), policy)
    ) as results:
        for done, (key, result) in enumerate(results, 1):
            if isinstance(result, Exception):
                failures[key] = result
            else:
                folder.results[key] = result
                folder.save()
            progress(done, len(due))
    return failures
