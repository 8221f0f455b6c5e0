"""The data of a class: its archive, tables made from it, and summaries."""
