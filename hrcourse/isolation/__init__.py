"""The one way to run a student's code: a confined, supervised process.

`policy` works out what it may read, and `process` starts it and holds it to its limits. In the
new process, `child` calls `confinement` before it runs anything else.
"""
