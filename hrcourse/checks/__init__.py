"""Reads a student's answer, judges it, and keeps progress. It knows no sheet."""
