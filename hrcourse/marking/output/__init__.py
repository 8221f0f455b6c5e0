"""The folder of marks: the gradebook, feedback, and the tables that the instructor fills in."""
