"""What this course says: its sheets' judges, its assessed papers and its ledger of claims."""

from pathlib import Path
from typing import TYPE_CHECKING

from hrcourse.checks.course import Course
from hrcourse.common.lazy import on_demand

if TYPE_CHECKING:
    from hrcourse.course.ledger import claims
    from hrcourse.course.sheets import Sheet, progress

__all__ = ["COURSE", "Sheet", "claims", "progress"]

_TOP, _FIRST_LESSON = Path(__file__).parents[2], "notebooks/00-start-here.ipynb"
# A checkout has the notebooks beside the package, and a wheel has them in a folder of their own.
_FOLDER = _TOP if (_TOP / _FIRST_LESSON).is_file() else _TOP / "hrcourse_material"
COURSE = Course(__name__, _FOLDER, _FIRST_LESSON, progress_folder="progress")

# The doctor imports this package where no other works.
__getattr__ = on_demand(__name__, {"Sheet": "sheets", "claims": "ledger", "progress": "sheets"})
