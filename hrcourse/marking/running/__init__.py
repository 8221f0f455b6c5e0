"""Runs notebooks for marking, and judges their answers.

A notebook's code runs in a `kernel_process`. Its answers travel as data to a `judge_process`, in
which no student's code runs: an answer that is a function is called back in the kernel.
`run_notebook` directs the two from the main process, which never decodes an answer.
"""
