"""Ultimate and the vanishing game on the page."""

from browsers import expect
from frontends import needs
from web_page import button, cell, expect_status, link, marks, setting, visit

pytestmark = needs("chromium")

ULTIMATE = {"rules": "ultimate", "board": "9x9", "you": "B"}


def small_boards(page):
    """Each one's winner, or * if it is active."""
    script = "all => all.map(e => e.dataset.mark || (e.matches('.active') ? '*' : '.'))"
    return "".join(page.locator("#board .small").evaluate_all(script))


def test_ultimate_shows_its_small_boards_and_keeps_to_the_active_one(page):
    visit(page, link(**ULTIMATE, moves="e5d6b8f6h8e6"))
    expect_status(page, "Next: the top board")
    assert small_boards(page) == ".*..O...."
    cell(page, "a1").click()
    assert marks(page).count("X") == 3
    cell(page, "e8").click()
    expect_status(page, "Next: any open board")
    assert small_boards(page) == "****O****"

    before = marks(page)
    button(page, "Set up").click()
    expect(setting(page, "Play in")).to_have_value("any")
    setting(page, "To move").select_option("O")
    setting(page, "Play in").select_option("8")
    button(page, "Play from here").click()
    page.reload()
    expect_status(page, "Your move")
    assert (marks(page), small_boards(page)) == (before, "....O...*")


def test_a_vanishing_game_is_set_up_in_order_and_its_oldest_mark_leaves(page):
    button(page, "Set up").click()
    setting(page, "Rules").select_option("vanishing")
    setting(page, "Position").fill("XX./OO./.OX")
    expect(page.locator("#verdict")).to_contain_text("oldest first")
    button(page, "Clear").click()
    for name in "a3", "a2", "b3", "b2", "c1", "b1":
        cell(page, name, "#preview").click()
    button(page, "Play from here").click()
    assert "board=XX./OO./.OX:031487&" in page.evaluate("location.hash")
    page.reload()
    expect(page.locator("#board .leaving")).to_have_attribute("aria-label", "a3, X, leaves next")
    cell(page, "c3").click()  # no line, as a3 has left
    expect_status(page, "b3 leaves next")
    assert marks(page)[1:3] == "XX"
