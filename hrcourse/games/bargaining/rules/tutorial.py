"""A guided game. Each step teaches one rule, and is answered by a scripted Blue."""

from typing import NamedTuple

PRIZES = "OR NV WY MT TX", "OK TX CO WY SD"


class Step(NamedTuple):
    title: str
    text: str
    move: str
    reply: str


STEPS = (
    Step(
        "Place chips",
        "You are Red, at home in Oregon. A state with a star is worth 50¢ to you, and any other "
        "5¢. Blue has stars too, but neither of you can see the other's. States count only if you "
        "wall them in, so begin a wall.",
        "ID UT",
        "NM CO NE NV2",
    ),
    Step(
        "Close the wall",
        "Blue's wall is closed, so Blue has an area. Yours had a gap, and two blue chips slipped "
        "into Nevada. Close the gap, and all behind the wall is yours, with no chips needed. Then "
        "you may cut off the intruders, who are lost.",
        "AZ, cut NV",
        "WY",
    ),
    Step(
        "Challenge",
        "Nobody can place inside a closed wall, only on it. Blue has taken Wyoming, one of your "
        "stars. If you only joined them there, neither would have it. Add a challenge, and Blue "
        "must leave or fight.",
        "WY2!",
        "WY2",
    ),
    Step(
        "Fight",
        "Blue fights. In a fight both sides lose the same number of chips, at 5¢ each. Nobody "
        "holds the state until one side stays away for a turn. Perhaps Wyoming is a star for Blue "
        "too? Try once more.",
        "WY3",
        "strike OR",
    ),
    Step(
        "Lift chips",
        "Blue stayed away, so Wyoming is yours. But Blue struck your home, which cost Blue one "
        "chip and you 25¢. First move your wall forward to Montana. The chip on Idaho is then "
        "spare, and you can take it back.",
        "MT, lift ID",
        "SD ND",
    ),
    Step(
        "Strike",
        "A strike wins you nothing. It can only say something, such as “do not do that again”, "
        "and no other talk is allowed. You need never use it, but try it once here.",
        "strike OK",
        "offer",
    ),
    Step(
        "Agree to stop",
        "Blue offers to stop. The game ends only when both agree. You then earn your area and "
        "your chips, less the damage. Only your own money matters: you are not trying to beat "
        "Blue.",
        "accept",
        "",
    ),
)
FAREWELL = (
    "Both sets of stars are now shown below, with what the two of you could have earned. For a "
    "real game, choose The West in the menu: it takes ten minutes."
)
