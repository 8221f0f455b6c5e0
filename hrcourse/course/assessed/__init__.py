"""The assessed papers, one in each module. Their numbers differ from student to student."""

from hrcourse.checks.paper import PaperChecker
from hrcourse.course import COURSE


class Assessed(PaperChecker):
    """One student's copy of a paper. The ticket tells the marker which copy this is."""

    def __init__(self, paper: str, ticket: str) -> None:
        super().__init__(COURSE, paper)
