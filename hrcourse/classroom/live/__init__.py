"""A class in progress: who sits where, whose move it is, and what each page is shown."""
