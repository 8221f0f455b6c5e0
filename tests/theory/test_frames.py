import io

import numpy as np
import pandas as pd
import pytest

from hrcourse import Game, InputError

A = pd.DataFrame([[3, 0], [5, 1]], ["U", "D"], ["L", "R"])
B = pd.DataFrame([[2, 4], [0, 1]], ["U", "D"], ["L", "R"])
PAIRS = [[(3, 2), (0, 4)], [(5, 0), (1, 1)]]
GAME = Game([[3, 0], [5, 1]], [[2, 4], [0, 1]], ["U", "D"], ["L", "R"])


def test_frames_give_their_labels_and_are_matched_by_them():
    assert Game(A, B) == Game(A, B.iloc[::-1, ::-1]) == Game(A.to_numpy(), B) == GAME
    assert Game(A, B, rows=["a", "b"]).rows == ("a", "b")
    assert Game.zero_sum(A) == Game(A, -A)
    hunt = pd.DataFrame([[0, 4], [2, 3]], ["stag", "hare"], ["hare", "stag"])
    assert Game.symmetric(hunt) == Game.symmetric([[4, 0], [3, 2]], ["stag", "hare"])


def test_one_table_of_pairs():
    for pairs in (PAIRS, np.array(PAIRS), pd.DataFrame(PAIRS)):
        assert Game(pairs, rows=GAME.rows, cols=GAME.cols) == GAME
    for index_col in (0, None):
        assert Game(pd.read_csv(io.StringIO(GAME.to_csv()), index_col=index_col)) == GAME


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ((A,), r"A\[0\]\[0\] is 3, not a pair.*zero_sum"),
        (([[(1, 2), (1, 2, 3)]],), r"A\[0\]\[1\] is \(1, 2, 3\), not a pair"),
        (("game.csv",), "use Game.read"),
        ((A, B.T), r"A's rows are \['U', 'D'\], but B's are \['L', 'R'\]"),
        ((A, B.where(B > 0)), r"B\[1\]\[0\]: NaN"),
    ],
)
def test_tables_that_make_no_game(tables, message):
    with pytest.raises(InputError, match=message):
        Game(*tables)


def test_rounding_in_floats_changes_no_equilibrium():
    tied = Game.symmetric([[0.1 + 0.2, 0.1 + 0.2 - 0.3], [0.3, 0]])
    assert tied.pure_equilibria() == tied.cells
    assert Game.zero_sum([[1e-20, 1]]).A[0, 0] * 10**20 == 1


def test_narrow_floats_mean_what_they_show():
    tenths = np.array([[0.1, 0.7]], dtype="float32")
    for table in (tenths, pd.DataFrame(tenths), np.asmatrix(tenths)):
        assert Game.zero_sum(table) == Game.zero_sum([["1/10", "7/10"]])
    assert Game.zero_sum(pd.DataFrame({0: [2**60 + 1], 1: [0.5]})).A[0, 0] == 2**60 + 1
