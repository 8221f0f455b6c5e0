"""Random games for property tests. Payoffs come from a narrow range, so ties are common."""

from hypothesis import strategies as st

from hrcourse import Game


@st.composite
def games(draw, largest=4, spread=2):
    m, n = draw(st.integers(1, largest)), draw(st.integers(1, largest))
    row = st.lists(st.integers(-spread, spread), min_size=n, max_size=n)
    matrix = st.lists(row, min_size=m, max_size=m)
    return Game(draw(matrix), draw(matrix))
