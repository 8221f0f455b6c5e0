"""What every other package uses: errors, exact numbers, wording, markup, storage and tables."""
