import re
from html import unescape

import pytest

from occam.course import BOOK
from occam.explorers import explore, links, names


@pytest.mark.parametrize("name", names())
def test_a_link_restores_every_setting(name):
    moved = explore(name, **{key: c.values[-1] for key, c in explore(name).controls.items()})
    assert links.decode(explore(name), "page.html" + links.encode(moved)) == (moved.settings, "")


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("v=1&explorer=coin&tosses=500&alpha=0.3", {"tosses": 500, "alpha": 0.3}),
        (
            "v=1&explorer=coin&tosses=1e99&alpha=-inf&percent_heads=50.4",
            {"tosses": 1000, "alpha": 0.3, "percent_heads": 50},
        ),
        ("explorer=coin&tosses=nan&alpha=%ZZ&other=1&prior_odds=&&=", {}),
        ("v=1&explorer=lindley&tosses=100", {}),
    ],
)
def test_format_1_and_damaged_links(query, expected):
    assert links.decode(explore("coin"), f"?{query}") == (expected, "")


def test_the_teaching_guides_links_are_exact_and_cover_every_chapter():
    guide = (BOOK.root / "book" / "teaching.md").read_text("utf-8")
    found = re.findall(r'href="\.\./notebooks/([\w-]+)\.html(\?[^"]+#explorer-(\w+))"', guide)
    for page, link, name in found:
        restored = explore(name, **links.decode(explore(name), unescape(link))[0])
        assert set(re.split("[?&#]", unescape(link))) <= set(
            re.split("[?&#]", links.encode(restored))
        )
        assert f'explore(\\"{name}\\"' in (BOOK.root / "notebooks" / f"{page}.ipynb").read_text(
            "utf-8"
        )
    assert {page for page, *_ in found} == {
        path.stem for path in (BOOK.root / "notebooks").glob("[0-9]*")
    }
