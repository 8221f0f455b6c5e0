"""Marking a folder of submissions, from start to finish."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from hrcourse.course.assessed import keys
from hrcourse.course.marking import scores
from hrcourse.course.marking.intake.submissions import Submission, Unread, gather
from hrcourse.course.marking.output import hand, pages, tables
from hrcourse.course.marking.output.folder import Folder, holds_marks
from hrcourse.course.marking.result import Limits, Result
from hrcourse.course.marking.running import pool
from hrcourse.course.marking.scores import Script
from hrcourse.errors import InputError, quoted

Progress = Callable[[int, int], object]  # notebooks run, and notebooks to run


class Marking(NamedTuple):
    folder: Path
    scripts: list[Script]
    remarks: list[str]


def grade(
    source: Path,
    out: Path | None = None,
    limits: Limits | None = None,
    *,
    jobs: int | None = None,
    sheets: Sequence[str] = (),
    key_files: Sequence[Path] = (),
    progress: Progress = lambda done, total: None,
) -> Marking:
    limits = limits or Limits()
    folder = Folder(_destination(source, out), limits)
    hand.read(folder.path)  # a slip in a table is reported before the wait
    submissions, unread = _intake(source, folder.path, sheets, key_files)
    folder.save()

    wanted = [pool.Job(s.paper, s.notebook.code, s.companions) for s in submissions]
    failures = _run({job.fingerprint: job for job in wanted}, folder, limits, jobs, progress)
    marked: list[tuple[Submission, Result]] = []
    for submission, job in zip(submissions, wanted, strict=True):
        if failure := failures.get(job.fingerprint):
            why = f"it could not be run ({failure!r}); grade again"
            unread.append(Unread(submission.path, submission.origin.student, why))
        else:
            marked.append((submission, folder.results[job.fingerprint]))

    scripts, strays = hand.applied(scores.scripts(marked), hand.read(folder.path), not sheets)
    remarks = [f"{file.path} was not marked: {file.why}." for file in unread]
    remarks += [*scores.remarks(scripts), *strays]
    try:
        hand.add_tables(folder, scripts)
        unmarked = [file.student for file in unread if file.student]
        folder.write("gradebook.csv", tables.gradebook(scripts, unmarked))
        folder.write("details.csv", tables.details(scripts))
        folder.write("written.html", pages.written(scripts))
        feedback = dict(pages.feedback(scripts))
        folder.remove_all_but(feedback, pages.FEEDBACK)
        for name, page in feedback.items():
            folder.write(name, page)
        remarks = folder.remarks + remarks
        folder.write("remarks.txt", "".join(f"{remark}\n" for remark in remarks))
    finally:
        folder.save()
    return Marking(folder.path, scripts, remarks)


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
    source: Path, out: Path, sheets: Sequence[str], key_files: Sequence[Path]
) -> tuple[list[Submission], list[Unread]]:
    def is_skipped(folder: Path) -> bool:
        is_ours = folder.resolve() == out.resolve() or holds_marks(folder)
        return is_ours or keys.holds_key(folder)

    found, unread = gather(source, keys.copies(key_files), is_skipped)
    if not found:
        why = f": {unread[0].path} cannot be marked, since {unread[0].why}" if unread else ""
        raise InputError(f"found no exercise sheet in {source}{why}")
    present = sorted({submission.paper.name for submission in found})
    wanted = [sheet.zfill(2) for sheet in sheets] or present
    if absent := [sheet for sheet in wanted if sheet not in present]:
        raise InputError(f"nobody handed in {quoted(absent[0])}; there is {', '.join(present)}")
    return [submission for submission in found if submission.paper.name in wanted], unread


def _run(
    wanted: Mapping[str, pool.Job],
    folder: Folder,
    limits: Limits,
    jobs: int | None,
    progress: Progress,
) -> dict[str, Exception]:
    """Each result is saved as it comes, so a marking that is cut off goes on where it was."""
    due = {key: job for key, job in wanted.items() if key not in folder.results}
    failures = {}
    progress(0, len(due))
    with closing(pool.results(due, limits, jobs or pool.usual_jobs(limits))) as results:
        for done, (key, result) in enumerate(results, 1):
            if isinstance(result, Exception):
                failures[key] = result
            else:
                folder.results[key] = result
                folder.save()
            progress(done, len(due))
    return failures
