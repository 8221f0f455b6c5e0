"""Reads the submissions in a folder or a platform's zip: whose each is, and of which sheet."""
