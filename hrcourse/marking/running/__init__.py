"""Running one notebook and judging its answers.

A notebook runs in a `kernel` process of its own. Its answers travel as data to a `judge` process,
in which no student's code runs: an answer that is a function is called back in the kernel. A
`sitting` directs the two from the main process, which passes their parcels on unopened.
"""
