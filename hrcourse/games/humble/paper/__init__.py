"""Humble at a real table: forms to print, and scoring a sheet once it has been typed up."""

from hrcourse.games.humble.paper.audit import Audit, audit
from hrcourse.games.humble.paper.forms import forms

__all__ = ["Audit", "audit", "forms"]
