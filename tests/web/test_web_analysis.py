"""The page's hints, its bar, its list of moves and its review."""

import re

import pytest
from browsers import expect
from frontends import needs
from web_page import (
    GOMOKU,
    button,
    cell,
    expect_status,
    link,
    listed,
    marks,
    play,
    setting,
    visit,
)

import fastttt

pytestmark = needs("chromium")


def test_hints_give_each_cell_its_outcome_and_reason(page):
    visit(page, link(moves="a3b2"))
    button(page, "Hints").click()
    expect(cell(page, "b3")).to_have_accessible_name("b3, empty, Draw, makes a threat")
    expect(page.get_by_role("list", name="Legend")).to_have_text(re.compile("Win.*Loss", re.DOTALL))
    play(page, 1)  # so it blocks in the corner, and threatens
    expect(cell(page, "a1")).to_contain_text("blocks a line")
    expect(cell(page, "c1")).to_have_accessible_name("c1, empty, Loss in 2, lets O win at once")
    expect(page.locator("#best li")).to_have_text(["Draw a1 blocks a line"])
    button(page, "Hints").click()
    expect(cell(page, "c1")).to_have_accessible_name("c1, empty")


def test_a_losing_move_is_never_praised(page):
    button(page, "Hints").click()
    visit(page, link(moves="b2b3a3", you="O"))
    expect(page.locator("#advice-title")).to_contain_text("Every move loses")
    reasons = page.locator('#board [data-mark=""] .reason').all_text_contents()
    assert set(reasons) == {"lets X win at once", "holds out longest"}
    expect(page.locator("#board .best")).to_have_count(0)
    visit(page, link(rules="misere", moves="a3a2b3b1"))
    expect(cell(page, "c3")).to_have_accessible_name("c3, empty, Loss in 1, makes a line")


def test_the_longest_defence_stands_out_on_small_cells(phone):
    def fill(name):
        return cell(phone, name).evaluate("e => getComputedStyle(e, '::before').backgroundColor")

    button(phone, "Hints").tap()
    visit(phone, link(**GOMOKU, moves="h8g8i8a15j8o1h9o15h10a1k8", you="O"))
    expect_status(phone, "Every move loses; l8 ")
    expect(phone.locator("#board .defence")).to_have_count(1)
    assert fill("l8") != fill("c3") == fill("m3")
    assert phone.locator("#legend li:visible").all_inner_texts() == [
        "Loss",
        "Longest defence found",
    ]
    visit(phone, link(moves="b2b3a3c1a1", you="O"))
    expect_status(phone, "Every move loses in 2.")
    expect(phone.locator("#board .defence")).to_have_count(0)


def test_the_bar_shows_who_is_ahead(page):
    bar = page.get_by_role("meter")
    for moves, you, share, text in [
        ("b2b3a3", "O", "100", "Proven: X can win in 4"),
        ("b2", "O", "50", "Proven: a draw with best play"),
        ("b3b2b1a3", "X", "0", "Proven: O can win in 4"),
    ]:
        visit(page, link(moves=moves, you=you))
        expect(bar).to_have_attribute("aria-valuetext", text)
        expect(bar).to_have_attribute("aria-valuenow", share)
    visit(page, link(board="15x15", k=5, moves="h8", you="O"))
    expect(bar).to_have_attribute("aria-valuetext", re.compile(r"Estimate: \d\d% for Black"))


def test_the_list_steps_through_a_game_and_leaves_it_whole(page):
    fragment = link(moves="b2b3a3c1")
    visit(page, fragment)
    button(page, "One move back").click()
    assert marks(page) == "XO..X...."
    cell(page, "a1").click()  # an earlier position takes no move
    button(page, "1 X b2").click()
    assert marks(page) == "....X...."
    for key, headline in ("ArrowLeft", "The start"), ("ArrowRight", "Move 1 of 4"):
        page.keyboard.press(key)
        expect_status(page, headline)
    expect(button(page, "1 X b2")).to_be_focused()
    button(page, "To the last move").click()
    assert (marks(page), page.evaluate("location.hash")) == ("XO..X...O", fragment)
    expect_status(page, "Your move")


@pytest.mark.parametrize(
    ("rules", "moves"), [("plain", "a3b3c1a1b1c3c2a2b2"), ("misere", "a3a2b3b2c3")]
)
def test_the_review_marks_the_mistakes_that_python_finds(page, rules, moves):
    visit(page, link(rules=rules, moves=moves))
    expect_status(page, "turned")
    review = fastttt.review(fastttt.Board(rules=rules), moves)
    assert ["gives up" in text for text in listed(page)] == [move.is_mistake for move in review]


def test_the_review_of_connect_four_is_the_solver_s(page):
    moves = "d1d2d3d4c1e1a1b1e2e3g1e4e5f1f2a2f3f4c2g2d5e6f5b2b3b4c3c4"
    visit(page, link(rules="gravity", board="6x7", k=4, moves=moves))
    expect_status(page, "The game turned on move 5,")
    boards = [fastttt.Board.empty(6, 7, rules="gravity")]
    for name in re.findall("..", moves):
        boards.append(boards[-1].play(name))
    values = [("loss", "draw", "win").index(fastttt.solve(board).outcome) for board in boards]
    for ply, text in enumerate(listed(page)):
        assert "not proven" not in text
        assert ("gives up" in text) == (values[ply] + values[ply + 1] != 2)
        if "gives up" in text:
            after = fastttt.solve(boards[ply].play(text.split()[-1])).outcome
            assert after == ("win", "draw", "loss")[values[ply]]


def test_a_drawn_game_names_its_last_mistake(page):
    visit(page, link(moves="b2b3b1a3c3a1a2c2c1"))  # O errs, and X lets him off
    expect_status(page, "The last mistake was move 3.")


def test_the_review_of_gomoku_names_a_move_of_the_loser_s(page):
    moves = "g8f7h7f9f8h8g7e9g6g9h9f10e11c9d9d8g11f11j6c7b6e7g5g4b10c6d7f13f12c8c10c5"
    visit(page, link(board="15x15", k=5, moves=moves))
    expect(page.locator("#detail")).to_contain_text("turned on move 19,", timeout=30_000)


def test_hints_show_the_line_while_the_search_runs(page):
    visit(page, link(board="15x15", k=5, moves="h8i9i7", you="O"))
    page.evaluate("""() => new MutationObserver(() => {
        const text = (id) => document.getElementById(id).textContent;
        if (text("line") && text("advice-title").startsWith("Looking")) window.live = text("line");
    }).observe(document.getElementById("line"), { childList: true })""")
    button(page, "Hints").click()
    expect(page.locator("#advice-title")).to_have_text("Best moves")
    assert re.fullmatch(r"Expected.*:( [a-o]\d+)+", page.evaluate("window.live"))


def test_the_review_shows_a_better_move_which_can_be_tried(page):
    visit(page, link(moves="b2b3a3c1a1c3a2"))
    expect_status(page, "The game turned on move 2, O at b3.")
    assert listed(page)[:4] == [
        "1 X b2, holds the draw",
        "2 O b3, gives up the draw; better a3",
        "3 X a3, keeps the win",
        "4 O c1, already lost",
    ]
    button(page, "Show me").click()
    assert marks(page) == ".O..X...."
    expect(cell(page, "a3")).to_contain_text("Better")
    button(page, "Try a3").click()
    expect_status(page, "The engine played")
    assert listed(page)[:2] == ["1 X b2", "2 O a3"]
    expect(setting(page, "You play")).to_have_value("O")
    button(page, "Last game").click()
    expect_status(page, "You win!")


@pytest.mark.parametrize(("name", "you", "count"), [("X", "X", 2), ("O", "O", 3), ("Both", "B", 2)])
def test_either_side_can_play_on_from_a_move(page, name, you, count):
    visit(page, link(moves="b2b3a3c1a1c3a2"))
    page.get_by_role("button", name="2 O b3").click()
    button(page, name).click()
    expect(page.locator("#headline")).to_have_text(re.compile("Your move|X to move"))
    expect(setting(page, "You play")).to_have_value(you)
    assert listed(page)[:2] == ["1 X b2", "2 O b3"]
    assert len(listed(page)) == count
