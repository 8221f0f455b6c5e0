"""Writes the folder of marks: the gradebook, feedback, and tables for the instructor to fill in."""
