"""Tables as Wierzbicki (1992) prints them. They are only ever compared with derived values.

A cell is A's and B's payoff. A question mark stands where our copy is illegible.
"""

Table = dict[tuple[int, int], tuple[int, ...]]


def _table(text: str) -> Table:
    return {
        (i, j): tuple(map(int, cell.split(",")))
        for i, line in enumerate(text.strip().splitlines())
        for j, cell in enumerate(line.split())
        if cell != "?"
    }


TABLE_1 = _table("""
    ?  0,1  0,2  0,2  0,2  0,2
    ?  0,0  0,1  0,2  0,2  0,2
    ?  1,0  0,0  0,1  0,2  0,2
    ?  2,0  1,0  0,0  0,1  0,2
    ?  2,0  2,0  1,0  0,0  0,1
    ?  2,0  2,0  2,0  1,0  0,0
""")

TABLE_2 = _table("""
    0,0    15,24  -5,13  -5,12  -5,11    -5,10
    24,15  -3,-3  -6,13  -6,12  -6,11    -6,10
    13,-5  13,-6  -6,-6  13,22  -7,11    -7,10
    12,-5  12,-6  22,13  -9,-9  -8,11    -8,10
    11,-5  11,-6  11,-7  11,-8  -12,-12  11,20
    10,-5  10,-6  10,-7  10,-8  20,11    -15,-15
""")

# Tables 3 and 4 repeat the payoffs of Tables 1 and 2, and add marks.
TABLE_3 = TABLE_1 | _table("0,0\n1,0\n2,0\n2,0\n2,0\n2,0")
TABLE_4 = {cell: payoffs for cell, payoffs in TABLE_2.items() if cell != (2, 2)}
TABLE_4_EQUILIBRIA = {(0, 1), (1, 0), (2, 3), (3, 2), (4, 5), (5, 4)}
TABLE_4_RESPONSES = TABLE_4_EQUILIBRIA | {
    *[(0, 2), (1, 2), (1, 3), (2, 0), (2, 1), (2, 4)],
    *[(3, 1), (3, 4), (3, 5), (4, 2), (4, 3), (5, 3)],
}

# Both payoffs are multiplied by 10.
TABLE_5 = _table("""
    0,0     60,102   -20,64   -20,60   -20,56   -20,52
    102,60  -12,-12  -24,58   -24,60   -24,56   -24,52
    64,-20  58,-24   -24,-24  52,94    -28,56   -28,52
    60,-20  60,-24   94,52    -36,-36  -32,50   -32,52
    56,-20  56,-24   56,-28   50,-32   -48,-48  44,86
    52,-20  52,-24   52,-28   52,-32   86,44    -60,-60
""")

# A's payoffs are multiplied by 10, and B's by 5.
TABLE_6 = _table("""
    0,0     45,72   -15,43   -15,40   -15,37   -15,34
    79,45   -9,-9   -18,41   -18,40   -18,37   -18,34
    53,-15  46,-18  -18,-18  39,68    -21,37   -21,34
    50,-15  50,-18  73,39    -27,-27  -24,35   -24,34
    47,-15  47,-18  47,-21   40,-24   -36,-36  33,62
    44,-15  44,-18  44,-21   44,-24   67,33    -45,-45
""")

TABLE_7 = _table("""
    -5,-5  0,0    0,0    0,0      0,0      0,0
    0,0    -7,-7  0,0    0,0      0,0      0,0
    0,0    0,0    -9,-9  0,0      0,0      0,0
    0,0    0,0    0,0    -11,-11  0,0      0,0
    0,0    0,0    0,0    0,0      -13,-13  0,0
    0,0    0,0    0,0    0,0      0,0      -15,-15
""")
TABLE_7_COOPERATIVE = ("0.290", "0.208", "0.161", "0.132", "0.112", "0.097")
