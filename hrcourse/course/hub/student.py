"""Starts this course for a student on a hub. Hubs' stored configurations run this module."""

from hrcourse.course import COURSE
from hrcourse.launch.hub import student

if __name__ == "__main__":
    student.run(COURSE)
