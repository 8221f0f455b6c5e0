"""The shared chart module, measured in a browser."""

import pytest

from hrcourse.play.panel import STATIC, address
from tests.browser.harness import fits, serious_findings

DRAW = """async ([module, kind, chart]) => {
    document.querySelector("main").append((await import(module))[kind](chart));
}"""
SHARES = {"title": "Share", "domain": [0, 1]}


@pytest.fixture
def page(visit):
    page = visit(width=360)
    page.set_content('<html lang="en"><title>Charts</title><main class="hr"></main></html>')
    page.add_style_tag(path=STATIC / "theme.css")
    return page


def draw(page, kind, **chart):
    page.evaluate(DRAW, [address(STATIC / "chart.js"), kind, {"description": "A chart."} | chart])
    return page.locator(".hr-chart").last


def bars(page, y, *values):
    x = {"title": "Move", "categories": ["<b>stag</b>", "hare"]}
    series = [{"name": f"Class {k}", "values": each} for k, each in enumerate(values)]
    drawn = draw(page, "barChart", x=x, y=y, series=series).locator("rect")
    return drawn.evaluate_all(
        "all => all.map((bar) => [+bar.y.baseVal.value, +bar.height.baseVal.value])"
    )


@pytest.mark.parametrize(
    ("domain", "expected"),
    [
        ([0, 1], [0, 0.2, 0.4, 0.6, 0.8, 1]),
        ([0.1, 0.3], [0.1, 0.15, 0.2, 0.25, 0.3]),
        ([-3, 47], [-10, 0, 10, 20, 30, 40, 50]),
        ([0, 0], [0, 0.2]),
    ],
)
def test_ticks_are_round_and_cover_the_values(page, domain, expected):
    ticks = "async ([module, domain]) => (await import(module)).ticks(domain)"
    assert page.evaluate(ticks, [address(STATIC / "chart.js"), domain]) == expected


def test_charts_with_one_domain_share_a_scale(page):
    (_, whole), _ = bars(page, SHARES, [1, 0])
    (_, part), _ = bars(page, SHARES, [0.57, 0.43])
    assert part / whole == pytest.approx(0.57)


def test_a_negative_bar_hangs_from_zero(page):
    (top, gain), (zero, loss) = bars(page, {"title": "Points"}, [3, -1])
    assert top + gain == pytest.approx(zero) and gain == pytest.approx(3 * loss)


def test_series_differ_by_more_than_colour_and_names_stay_text(page):
    series = [{"name": f"<i>{k}</i>", "points": [[1, k], [50, 2 * k]]} for k in range(3)]
    lines = draw(page, "lineChart", x={"title": "Round"}, y={"title": "Points"}, series=series)
    dashes = [line.get_attribute("stroke-dasharray") for line in lines.locator("polyline").all()]
    bars(page, SHARES, [0.6, 0.4], [0.25, 0.75])
    assert len(set(dashes)) == 3 and page.locator("main b, main i").count() == 0
    assert fits(page) and serious_findings(page) == []
