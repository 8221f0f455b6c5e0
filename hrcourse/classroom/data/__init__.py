"""What a class leaves behind: its archive, tables made from it, and summaries."""
