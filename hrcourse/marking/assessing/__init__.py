"""Sets an assessed paper: a copy for each student, and the key."""
