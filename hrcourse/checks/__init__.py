"""Exercises: reading a student's answer, judging it, and keeping progress. It knows no sheet."""
