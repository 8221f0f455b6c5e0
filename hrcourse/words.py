"""A little English grammar, for sentences that are put together."""


def does(name: str, verb: str) -> str:
    """The name with its verb: You win, but Ann wins."""
    ending = "" if name == "You" else "es" if verb.endswith(("sh", "ch", "s")) else "s"
    return f"{name} {verb}{ending}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
