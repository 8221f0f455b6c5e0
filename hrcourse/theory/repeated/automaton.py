"""A strategy with a finite memory: some states, an action in each, and rules for moving on."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from hrcourse.common import markup
from hrcourse.common.errors import InputError, quoted

Action: TypeAlias = int | str
State: TypeAlias = int | str
MAX_STATES = 50


class Automaton:
    """Automaton({state: (action, changes), …}), which starts in the first state.

    `changes` is the next state, or a dict that gives it according to the round just played. A key
    is a pair (my action, theirs), or their action alone, or `...` for anything else. They are
    tried in that order, and if none fits, the state stays as it is.
    """

    def __init__(self, states: Mapping[Any, Any], name: str = "automaton") -> None:
        if not isinstance(states, Mapping) or not states:
            raise InputError(f"give a dict {{state: (action, changes)}}, not {quoted(states)}")
        if len(states) > MAX_STATES:
            raise InputError(f"an automaton may have {MAX_STATES} states, not {len(states)}")
        self.states: tuple[State, ...] = tuple(states)
        self.start = self.states[0]
        self.name = str(name)
        self._rules = {state: _rule(state, rule, self.states) for state, rule in states.items()}
        # A table introduces a callable by these two.
        self.__name__, self.__doc__ = self.name, "An automaton of your own."

    def action(self, state: State) -> Action:
        return self._rule(state)[0]

    def after(self, state: State, mine: Action, theirs: Action) -> State:
        """The state that follows a round in which these actions were played."""
        changes = self._rule(state)[1]
        return next(
            (changes[key] for key in [(mine, theirs), theirs, ...] if key in changes), state
        )

    def __call__(self, view: Any) -> Action:
        """Its next move as a bot, from a seat's view of the rounds so far."""
        if hasattr(view, "role"):
            self._require_fit(view.role.actions, view.role.others)
        state = self.start
        for mine, theirs in zip(view.mine, view.theirs, strict=True):
            state = self.after(state, mine, theirs)
        return self.action(state)

    def __repr__(self) -> str:
        lines = (f"  {s}: plays {a}; {'; '.join(then)}" for s, a, then in self._in_words())
        return "\n".join([f"{self.name}, which starts in {self.start}", *lines])

    def _repr_html_(self) -> str:
        rows = (
            [markup.text(state), markup.text(action), "<br>".join(map(markup.text, then))]
            for state, action, then in self._in_words()
        )
        title = f"<b>{markup.text(self.name)}</b> starts in <i>{markup.text(self.start)}</i>."
        return f"<p>{title}</p>" + markup.table(["State", "Plays", "Next state"], rows)

    def _rule(self, state: State) -> tuple[Action, dict[Any, State]]:
        if state not in self.states:
            raise InputError(f"there is no state {quoted(state)}; there are {_list(self.states)}")
        return self._rules[state]

    def _in_words(self) -> list[tuple[State, Action, list[str]]]:
        described = []
        for state, (action, changes) in self._rules.items():
            pairs = {key: to for key, to in changes.items() if isinstance(key, tuple)}
            then = [f"if I play {i} and they play {j} → {to}" for (i, j), to in pairs.items()]
            then += [f"if they play {j} → {to}" for j, to in changes.items() if _is_name(j)]
            rest = f"{'otherwise' if then else 'always'} → {changes.get(..., state)}"
            described.append((state, action, [*then, rest]))
        return described

    def _require_fit(self, own: Sequence[Action], others: Sequence[Action]) -> None:
        """A misspelt action would otherwise be a rule that silently never applies."""
        for state, (action, changes) in self._rules.items():
            pairs = [key for key in changes if isinstance(key, tuple)]
            mine = [action, *(i for i, _ in pairs)]
            theirs = [*filter(_is_name, changes), *(j for _, j in pairs)]
            for named, known, whose in [(mine, own, "its"), (theirs, others, "the other's")]:
                if unknown := [a for a in named if a not in known]:
                    raise InputError(
                        f"{self.name} names {quoted(unknown[0])} in state {quoted(state)}, "
                        f"but {whose} actions are {_list(known)}"
                    )


def _rule(state: object, rule: object, states: Sequence[State]) -> tuple[Action, dict[Any, State]]:
    where = f"state {quoted(state)}"
    if not _is_name(state):
        raise InputError(f"{where}: a name is text or a whole number")
    if not isinstance(rule, tuple | list) or len(rule) != 2 or not _is_name(rule[0]):
        raise InputError(f"{where} needs a pair (action, changes), not {quoted(rule)}")
    changes = dict(rule[1]) if isinstance(rule[1], Mapping) else {...: rule[1]}
    for key, target in changes.items():
        is_pair = isinstance(key, tuple) and len(key) == 2 and all(map(_is_name, key))
        if not (is_pair or _is_name(key) or key is ...):
            raise InputError(
                f"{where}: a key is their action, a pair (mine, theirs) or ..., not {quoted(key)}"
            )
        if target not in states:
            raise InputError(f"{where} leads to {quoted(target)}; the states are {_list(states)}")
    return rule[0], changes


def _is_name(name: object) -> bool:
    return isinstance(name, int | str)


def _list(names: Sequence[Action]) -> str:
    return ", ".join(map(repr, names))
