"""The checkable statements of Wierzbicki (1992), each beside what the rules give."""

from hrcourse.games.humble.claims import mixed, objectives, partnership, pure, rules, stopping

BY_LESSON = {
    "01": rules.claims,
    "02": pure.claims,
    "05": mixed.claims,
    "06": objectives.claims,
    "08": stopping.claims,
    "09": partnership.claims,
}
