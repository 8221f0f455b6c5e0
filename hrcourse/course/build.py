"""Generates exercises/ from solutions/. Run: python -m hrcourse.course.build"""

from hrcourse.checks import masters
from hrcourse.course import COURSE

if __name__ == "__main__":
    masters.write_student_sheets(COURSE)
