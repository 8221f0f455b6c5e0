"""Tables as people type, paste and save them. A spaced slash is a new line, and → a tab."""

import io
import re
import warnings
import zipfile

import openpyxl
import pytest

from hrcourse import Game, InputError, cli
from hrcourse.common.exact import fraction
from hrcourse.theory.game import formats

DILEMMA = [[(3, 3), (0, 5)], [(5, 0), (1, 1)]]
NAMED = Game(DILEMMA, rows=["U", "D"], cols=["L", "R"])


def typed(text):
    return text.replace(" / ", "\n").replace("→", "\t") + "\n"


def read(content):
    """The game, and all that was said about it."""
    reading = formats.parse(typed(content) if isinstance(content, str) else content)
    return Game(*reading.parts), " ".join(reading.notes)


def workbook(rows, merged=(), number_format="General"):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cell in (cell for row in book.active.rows for cell in row):
        cell.number_format = number_format
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "→L→R / U→3 3→0 5 / D→5 0→1 1",
        "L R / U 3 3 0 5 / D 5 0 1 1",
        "L R / U 3/3 0/5 / D 5/0 1/1",
        "L R / U 3|3 0|5 / D 5|0 1|1",
        "L R / U (3,3)(0,5) / D (5,0)(1,1)",
        "L R / U (3 3) (0 5) / D (5 0) (1 1)",
        "L R / U: (3,3), (0,5) / D: (5,0), (1,1)",
        "L R / U $3, $3 $0, $5 / D $5, $0 $1, $1",
        "L R / U 3 €, 3 € 0 €, 5 € / D 5 €, 0 € 1 €, 1 €",
        ",L,R / U,$3,$3,$0,$5 / D,$5,$0,$1,$1",
        "→L→R / U→3, 3→0, 5* / D→5*, 0→[1*, 1*]",
        # Notes and sums beside the payoffs
        "→L→R→Notes / U→3,3→0,5→2024 / D→5,0→1,1→ok",
        "L→R→Notes / U→3,3→0,5→best for both / D→5,0→1,1",
        "→L→R→Why / U→3,3→0,5→safe / D→5,0→1,1→risky",
        "L R / U 3,3 0,5 best for both / D 5,0 1,1 <- equilibrium",
        "→L→R→Total / U→3,3→0,5→3,8 / D→5,0→1,1→6,1 / Col max→5,3→1,5",
        # A table, a row or a column for each player
        "Player 1 / ,L,R / U,3,0 / D,5,1 /  / Player 2 / ,L,R / U,3,5 / D,0,1",
        "Player 2 / L R / U 3 5 / D 0 1 / Player 1 / L R / U 3 0 / D 5 1",
        "Ann,L,R / U,3,0 / D,5,1 / Bob,R,L / D,1,0 / U,5,3",
        ",L,R / U,3,0 / D,5,1 /  / ,U,D / L,3,0 / R,5,1",
        ",L,R / U,3,0 / D,5,1 / U,3,5 / D,0,1",
        ",L,R,,,L,R / U,3,0,,U,3,5 / D,5,1,,D,0,1",
        ",L,,R, / ,Ann,Bob,Ann,Bob / U,3,3,0,5 / D,5,0,1,1",
        ",,L,R / U,Player 2,3,5 / ,Player 1,3,0 / D,Player 2,0,1 / ,Player 1,5,1",
        ",,L,R / Ann,U,3,0 / ,D,5,1 / Bob,U,3,5 / ,D,0,1",
        "→L→R / →3→0 / U→3→5 / →5→1 / D→0→1",
        "L R / U 3 0 / 3 5 / D 5 1 / 0 1",
        "row,col,payoff 1,payoff 2 / U,L,3,3 / U,R,0,5 / D,L,5,0 / D,R,1,1",
        # Pasted from elsewhere
        "Player 2 / L R / U 3,3 0,5 / Player 1 / D 5,0 1,1",
        "Firm 2 / L R / Firm 1 U 3,3 0,5 / D 5,0 1,1",
        "L R / U 3,3 0,5 / D 5,0 1,1 / The equilibrium is (1, 1)",
        ",Unnamed: 0,Notes,L,R / 0,U,safe,(3,3),(0,5) / 1,D,risky,(5,0),(1,1)",
        "Player 2 / L→R / Player 1→U→3, 3→0, 5 / D→5, 0→1, 1",
        "L / R / U / 3,3 / 0,5 / D / 5,0 / 1,1",
        "→→L→→R / U→→3,3→→0,5 / D→5,0→→1,1",
        "Exported,2024,3 / ,L,R / U,(3,3),(0,5) / D,(5,0),(1,1) / Source: Smith, 2024",
        "| | **L** | **R** | / |-|---|---| / | **U** | $3,3$ | 0, **5** | / | D | 5, 0 | 1, 1 |",
        "│   │ L   │ R   │ / ├───┼─────┼─────┤ / │ U │ 3,3 │ 0,5 │ / │ D │ 5,0 │ 1,1 │",
        "    L     R / U | 3,3 | 0,5 | / D | 5,0 | 1,1 |",
        r"\begin{game}{2}{2}[A][B] & $L$ & $R$\\ $U$ &$3,3$ &$0,5$\\ $D$ &$5,0$ &$1,1$\end{game}",
        r"\begin{tabular}{cc|c|c|} & & \multicolumn{2}{c}{Bob}\\ & & L & R \\\cline{3-4} % top"
        r" / \multirow{2}*{Ann} & U & $(3,3)$ & $(0,\underline{5})$ \\ & D & 5, 0 & 1, 1 \\",
        NAMED.to_latex(),
    ],
)
def test_the_dilemma_in_many_hands(text):
    assert read(text)[0] == NAMED


@pytest.mark.parametrize(
    "text",
    [
        "(3,3)(0,5) / (5,0)(1,1)",
        "(3 3) (0 5) / (5 0) (1 1)",
        "3 3  0 5 / 5 0  1 1",
        "3 0 / 5 1 /  / 3 5 / 0 1",
        "A = / 3 0 / 5 1 / B = / 3 5 / 0 1",
        "[[(3,3),(0,5)],[(5,0),(1,1)]]",
        "A = np.array([[3, 0], [5, 1]]) / B = np.array([[3, 5], [0, 1]])",
    ],
)
def test_the_dilemma_without_names(text):
    assert read(text)[0] == Game(DILEMMA)


@pytest.mark.parametrize(
    ("text", "rows", "cols"),
    [
        ("High price Low price / High price 3 -1 / Low price -2 4", "High price,Low price", None),
        ("Left Right / Plan 1 3 -1 / Plan 2 -2 4", "Plan 1,Plan 2", "Left,Right"),
        ("Firm Left Right / Plan 1 3 -1 / Plan 2 -2 4", "Plan 1,Plan 2", "Left,Right"),
        ("L R / Option 1 3 -1 / Option 2 -2 4", "Option 1,Option 2", "L,R"),
        ("Ann \\ Bob L R / U 3 -1 / D -2 4", "U,D", "L,R"),
        ("Move e E / U 3 -1 / D -2 4", "U,D", "e,E"),
        ("U,3;-3,-1;1 / D,-2;2,4;-4", "U,D", "0,1"),
        ("Plan 1 Plan 2 / Plan 1 3 -1 / Plan 2 -2 4", "Plan 1,Plan 2", None),
        ("Plan 1 3 -1 / Plan 2 -2 4", "Plan 1,Plan 2", "0,1"),
        ("Confess Stay silent / U 3 -1 / D -2 4", "U,D", "Confess,Stay silent"),
        ("Fight Give in / Enter 3 -1 / Stay out -2 4", "Enter,Stay out", "Fight,Give in"),
        ("Give in Fight / U 3 -1 / D -2 4", "U,D", "Give in,Fight"),
        ("Left Right / Wait 3 -1 / Plan 2 -2 4", "Wait,Plan 2", "Left,Right"),
        ("Left Right / Bid 10 3 -1 / Pass -2 4", "Bid 10,Pass", "Left,Right"),
        ("L,1 R,1 / U 3 -1 / D -2 4", "U,D", "L,1,R,1"),
        ("+ - / + 3 -1 / - -2 4", "+,-", None),
        ("Price war / Move H T / U 3 -1 / D -2 4 / # see page", "U,D", "H,T"),
        ("2 lanes 4 lanes / 1 truck 3 -1 / 2 vans -2 4", "1 truck,2 vans", "2 lanes,4 lanes"),
        ("Left  Right / Bid 10  3  -1 / Wait  -2  4", "Bid 10,Wait", "Left,Right"),
        ("Price,$1,$2 / $1,3,-1 / $2,-2,4", "$1,$2", None),
        (",10%,20% / 0-10,3,-1 / 10+,-2,4", "0-10,10+", "10%,20%"),
        ("Strategy,10,20 / 1,3,-1 / 2,-2,4", "1,2", "10,20"),
        ("    10  20 / 1    3  -1 / 2   -2   4", "1,2", "10,20"),
        ("Matching pennies / 3 -1 / -2 4", "0,1", None),
        ("[[ 3 -1] /  [-2  4]]", "0,1", None),
    ],
)
def test_a_headers_width_decides_what_is_a_name(text, rows, cols):
    game, _ = read(text)
    assert (game.A.tolist(), game.B) == ([[3, -1], [-2, 4]], -game.A)
    assert [",".join(map(str, names)) for names in (game.rows, game.cols)] == [rows, cols or rows]


def test_names_of_two_words_beside_pairs():
    game, notes = read("High price Low price / High price (3,3) (0,5) / Low price (5,0) (1,1)")
    assert game.dominated("row") == game.dominated("col") == {"High price": "Low price"}
    assert not notes


@pytest.mark.parametrize(
    ("cells", "meant"),
    [
        ("50%→12,5 %", ["1/2", "1/8"]),
        ("1 200→500", [1200, 500]),
        ("1\u202f200 2'000", [1200, 2000]),
        ("$1,200→-$500", [1200, -500]),
        ("1,200.50→2,000", ["1200.5", 2000]),
        ("1.200,50→500", ["1200.5", 500]),
        ("(1,200, 5)→(2,000, 1)", [1200, 2000]),
        ("1½→-1 1/4", ["3/2", "-5/4"]),
        ("1/2→2/3", ["1/2", "2/3"]),
        ("1.000→2.500", [1, "5/2"]),
    ],
)
def test_a_number_that_is_not_plain_is_read_and_echoed(cells, meant):
    game, notes = read(f"L→R / U→{cells} / D→{cells}")
    assert game.A == Game.zero_sum([meant, meant]).A
    assert re.match(r"cell B2 \(.*\) was read as", notes)


@pytest.mark.parametrize(
    ("text", "shape", "note"),
    [
        ("3,3,0,5 / 5,0,1,1", (2, 4), "2×4 zero-sum game, with one number in each cell; if they"),
        ("Colonel Blotto / 4 2 1 0 / 1 3 0 -1", (2, 4), "left out: 'Colonel Blotto'"),
        ("keep quiet speak up / U 3,3 0,5 / D 5,0 1,1", (2, 2), "left out: 'keep quiet speak up'"),
        (",L,R / U,1,2,safe / D,3,4 / Stay out now,,", (2, 2), "left out: 'safe', 'Stay out now'"),
        (",L,R / T,1,2 / B,3,4 / Total,4,6", (2, 2), "left out: 'Total'"),
        (",L,R / T,1,2 / B,3,4 / Total,4,7", (3, 2), "'Total' was read as an action"),
        ("L,R / 1,3,0 / 2,5,1", (2, 2), "the column from cell A2 ('1') was read as names"),
        ("keep quiet speak up / U 3 3 0 5 / D 5 0 1 1", (2, 4), "each word in row 1 was read"),
        ("Entry, week one / U,1,2,3 / D,4,5,6", (2, 3), "left out: 'Entry week one'"),
        ("Left Right / Wait 3 -1 / Plan 2 -2 4", (2, 2), "'Plan 2' was read as a name"),
        ("L R / up 1 2 / up 2 1", (2, 2), "'up' names more than one action"),
        ("[3, 0] / [5, 1]", (2, 1), "a player has only one action"),
        ("3 0 / 5 1 /  / 3 5 / 0 1", (2, 2), "the one from cell A4 ('3') as the column player's"),
    ],
)
def test_nothing_is_dropped_or_guessed_in_silence(text, shape, note):
    game, notes = read(text)
    assert game.A.shape == shape and note in notes


@pytest.mark.parametrize(
    "text",
    [
        "a,b,c,d / 3,3,0,5 / 5,0,1,1",
        "1.125 2 / 3 4",
        "100,100 200,300 / 300,200 400,400",
        "L R / 1,1 2,2 / 3,3 4,4 /  / 5,5 6,6 / 7,7 8,8",
    ],
)
def test_a_plain_table_needs_no_note(text):
    assert read(text)[1] == ""


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1.000→2.500 / 500→0", "A1 ('1.000') is ambiguous: its point could mark thousands"),
        ("(1.125, 500)→(2, 0) / (5, 0)→(0, 0)", "Write 1125 or 1.1250"),
        ("L R / U 3/3 1/5 / D 5/1 2/2", "could be a pair of payoffs or a fraction"),
        ("100 200→100 500 / 300 300→200 400", "Write (100, 200) for the pair or 100200"),
        ("→H→C / H→120 120→40 150 / C→150 100→100 100", "Write (120, 120) for the pair or 120120"),
        (";L;R / U;1.000 €;2.000 € / D;2.500 €;3.000 €", "its point could mark thousands"),
        ("L R / U 1 2 / M - 3 4 / D 5 6", "the dash in row 3 ('M -') could be a minus sign"),
        ("L R / U – 1 2 / D – 3 4", "the dash in row 2"),
        ("L R / U 3,3 0,5 / M 2,1 4,1 / D 5,O l,1", "row 4 ('D 5,O l,1') has fewer payoffs"),
        ("L R / U 5,O l,1 / M 3,3 0,5 / D 2,1 4,1", "row 2 ('U 5,O l,1') has fewer payoffs"),
        (",L,R / U,3,0 / M,2,4 / D,not known,1 or 2", "B4 ('not known') is not"),
        ("Ann,L,R / U,x,y / M,3,0 / D,2,4", "B2 ('x') is not"),
        ("L R / U 1 2 / M 3 4 5 / D 4 5", "names 2 columns, but there are 3"),
        ("Hold Cut / Hold 1 2 3 / Cut 4 5", "names 2 columns, but there are 3"),
        ("1;2,5;3 / 4;5,5;6", "could part pairs such as 3;1, or mark decimals"),
        ("U 3, 0, 1 / D 5, 1, 2", "could be a payoff or part of the name"),
        (",,X,Y / Hold,Ann,3,0 / ,Bob,3,5 / Fold,Ann,5,1 / ,Bob,0,1", "could be the players"),
        ("Left Right / Top 1 3 -1 / Bottom 2 -2 4", "names 2 columns, but there are 3"),
        (",L,M,R / U,1,2,3,4 / D,3,4,5,6", "names 3 columns, but there are 4"),
        ("L R / U 1 2 / D 3", "row 3 ('D 3') has fewer payoffs than row 2"),
        ("→L→M→R / U→1→→3 / D→4→→6", "cell C2 is empty"),
        ("U→(3,1)→1/2 / D→(0,0)→(1,1)", "C1 ('1/2') is one number"),
        ("→L→R / U→3 years→2 years / D→1 year→0 years", "with no words"),
        ("1,2 / 3,4 / #REF!,#REF!", "A3 ('#REF!'): a formula failed"),
        ("→C→D / C→A: 3, B: 3→A: 0, B: 5 / D→A: 5, B: 0→A: 1, B: 1", "with no words"),
        (",L,R / U,3,0 / D,5,1 / Player 2 / ,L,R / U,3,5 / D,0,x", "C7 ('x') is not"),
        (",L,R / Game 1,1,2 / Game 2,3,4 / Game 3,5,", "cell C4 is empty"),
        ("nan,nan / 1,2 / 3,4", "A1 ('nan')"),
        (r"\begin{pmatrix} 3 & \sqrt{2} \\ 2 & 1 \end{pmatrix}", "sqrt"),
        ("L R / U 3,3 0,5 / D 5,0 1,1 / L R / U 4,4 0,5 / D 5,0 1,1", "a second game starts"),
        (",L,R / U,3,0 / D,5,1 /  / ,X,Y / A,3,5 / B,0,1", "row 5 ('X Y') has no payoffs"),
        ("1 / " * 700, "at most 600 lines with numbers"),
    ],
    ids=lambda value: value[:40],
)
def test_a_table_in_doubt_is_refused_with_the_true_cause(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(text)


@pytest.mark.parametrize("row", ["D 2x 3x", "D x y", "D n/a n/a", "D 3 - 4", "Stay out x y"])
@pytest.mark.parametrize("table", ["L R / U 3 0 / M 2 4 / {}", "L R / {} / U 3 0 / M 2 4"])
def test_a_mistyped_first_or_last_row_is_refused(table, row):
    with pytest.raises(InputError, match=re.escape(f"({row!r}) has fewer payoffs")):
        read(table.format(row))


def test_rounding_is_undone_in_python_in_a_workbook_and_in_a_csv():
    floats = [[1000.1 - 1000, 99.99 - 99.9], [1200.10 - 1199.90, 0.1 + 0.2], [0.1 + 0.2 - 0.3, 1]]
    meant = Game.zero_sum([["1/10", "9/100"], ["1/5", "3/10"], [0, 1]])
    assert Game.zero_sum(floats) == read(workbook(floats))[0] == meant
    assert read(" / ".join(f"{a},{b}" for a, b in floats))[0] == meant


def test_differences_of_prices_are_exact():
    for cents in range(1, 5000):
        for base in (99, 1200, 100_000):
            assert fraction((base * 100 + cents) / 100 - base) * 100 == cents


@pytest.mark.parametrize(
    "text", ["0.333", "0.1234567", "1e-12", "1000000.000001", "1.0000000001", "1000000000000.5"]
)
def test_a_number_typed_on_purpose_stays(text):
    meant = Game.zero_sum([[text, 1], [2, 3]])
    floats = [[float(text), 1], [2, 3]]
    assert Game.zero_sum(floats) == read(workbook(floats))[0] == meant
    assert read(f"{text},1 / 2,3")[0] == meant


def test_merged_names_give_each_player_a_row_or_a_column():
    rows = [[None, "L", "R"], ["U", 3, 0], [None, 3, 5], ["D", 5, 1], [None, 0, 1]]
    assert read(workbook(rows, ["A2:A3", "A4:A5"]))[0] == NAMED
    rows = [[None, "L", None, "R"], ["U", 3, 3, 0, 5], ["D", 5, 0, 1, 1]]
    assert read(workbook(rows, ["B1:C1", "D1:E1"]))[0] == NAMED


@pytest.mark.parametrize("place", [0, 2])
@pytest.mark.parametrize(
    ("cell", "cause"), [("#REF!", "a formula failed"), ("=1+2", "the formula has no saved value")]
)
def test_a_workbooks_row_without_values_is_refused(place, cell, cause):
    rows = [[1, 2], [3, 4]]
    rows.insert(place, [cell, cell])
    with pytest.raises(InputError, match=f"cell A{place + 1} .*: {cause}"):
        read(workbook(rows))


def test_a_formula_gives_its_saved_value_which_may_be_nothing():
    source, saved = zipfile.ZipFile(io.BytesIO(workbook([[1, 2, "=9"], [3, "=8"]]))), io.BytesIO()
    with zipfile.ZipFile(saved, "w") as package:
        for name in source.namelist():
            part = re.sub(rb"<f>8</f><v ?/?>(</v>)?", b"<f>8</f><v>4</v>", source.read(name))
            package.writestr(name, part.replace(b'r="C1"', b'r="C1" t="str"'))
    assert read(saved.getvalue()) == (Game.zero_sum([[1, 2], [3, 4]]), "")


def test_a_workbooks_own_numbers_are_never_in_doubt():
    assert read(workbook([[1.125, 500], [2, 3]]))[0] == Game.zero_sum([["9/8", 500], [2, 3]])
    shares = workbook([[0.5, 1], [1 / 3, 0]], number_format="0%")
    assert read(shares)[0] == Game.zero_sum([["1/2", 1], ["1/3", 0]])


def test_a_saved_game_is_read_back_whatever_its_names():
    names = ["**b**", "#REF!", r"a & \begin{x}", "Notes"]
    game = Game.zero_sum([[1, 1, 1, 3]] * 4, names, [*names[1:], "Total"])
    assert read(game.to_csv().encode()) == (game, "")


def test_notes_reach_the_library_every_time_and_the_terminal(tmp_path, capsys):
    (tmp_path / "game.csv").write_text(typed("3,3,0,5 / 5,0,1,1"))
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("default")
        for _ in range(2):
            Game.read(tmp_path / "game.csv")
    assert [warning.filename for warning in said] == [__file__] * 2
    assert cli.main(["solve", str(tmp_path / "game.csv"), "--json"]) == 0
    assert capsys.readouterr().err == f"Note: {said[0].message}.\n"
