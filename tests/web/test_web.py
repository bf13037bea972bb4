"""The page in examples/web: in headless Chromium with a mouse, keys and touch, and in Firefox."""

import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from browsers import chromium, expect, firefox, served
from frontends import copy_site, needs
from support import ROOT
from web_page import boxes, button, cell, expect_status, link, marks, play, setting, visit

import fastttt

pytestmark = needs("chromium")

CONTROLS = "#actions button, #settings select, #settings input"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with served(copy_site(tmp_path_factory.mktemp("web"))) as root:
        yield f"{root}examples/web/"


@pytest.fixture(scope="module")
def tabs():
    """One tab of each kind serves every test, since a new one is slow to open."""
    with chromium() as browser:
        yield {False: browser.new_page(), True: browser.new_page(has_touch=True, is_mobile=True)}


def at_the_start(tab, address, width, height):
    errors = []

    def note(error):
        errors.append(error)

    tab.on("pageerror", note)
    tab.set_viewport_size({"width": width, "height": height})
    tab.goto(address)
    expect_status(tab, "Your move")
    yield tab
    tab.remove_listener("pageerror", note)
    assert errors == []


@pytest.fixture
def page(tabs, address):
    yield from at_the_start(tabs[False], address, 1200, 800)


@pytest.fixture
def phone(tabs, address):
    yield from at_the_start(tabs[True], address, 360, 740)


# ---- Play ----


def test_perfect_play_on_both_sides_is_a_draw(page):
    setting(page, "Level").fill("1")
    headlines = [play(page, fastttt.best_move(marks(page))) for _ in range(5)]
    assert headlines == ["Your move"] * 4 + ["A draw"]
    expect(page.locator("#summary")).to_contain_text("No move was a mistake")


def test_a_lost_game_shows_its_line_and_can_be_undone(page):
    setting(page, "Level").fill("1")
    setting(page, "You play").select_option("O")
    expect_status(page, "The engine played")
    headline = "Your move"
    while headline == "Your move":
        before = marks(page)
        headline = play(page, fastttt.analyze(before).moves[-1].cell)
    assert headline == "The engine wins"
    winning = fastttt.Board(marks(page)).winning_cells
    expect(page.get_by_role("button", name="in the line")).to_have_count(len(winning))

    button(page, "Undo").click()
    assert marks(page) == before
    expect(page.get_by_role("region", name="Review")).to_be_hidden()


def test_the_keyboard_alone_will_do(page):
    for key in "Tab", "ArrowUp", "ArrowUp", "End", "ArrowRight", "Enter":
        page.keyboard.press(key)
    expect_status(page, "The engine played")
    expect(cell(page, "c3")).to_be_focused()
    expect(cell(page, "c3")).to_have_accessible_name("c3, X")
    page.keyboard.press("u")
    assert marks(page) == "." * 9
    page.keyboard.press("Tab")
    expect(button(page, "New game")).to_be_focused()


def test_the_page_answers_during_a_search_and_drops_an_unwanted_one(page):
    visit(page, link(board="15x15", k=5, level=0))
    # In one turn of the event loop, so that no reply can come between the clicks.
    headline = page.evaluate("""() => {
        const cells = document.querySelectorAll("#board button");
        cells[112].click();
        cells[113].click();
        const headline = document.getElementById("headline").textContent;
        document.getElementById("undo").click();
        return headline;
    }""")
    assert (headline, marks(page)) == ("Thinking…", "." * 225)
    assert play(page, 0) == "Your move"
    assert (marks(page).count("X"), marks(page).count("O")) == (1, 1)


@pytest.mark.parametrize("size", [(1200, 800), (360, 740)], ids=str)
def test_controls_and_focus_stay_where_they_are(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    visit(page, link(moves="b2b3a3c1"))
    places = boxes(page, CONTROLS)
    button(page, "Hints").click()
    expect(page.locator("#best li")).to_have_count(3)
    assert boxes(page, CONTROLS) == places
    expect(button(page, "Hints")).to_be_focused()
    while play(page, fastttt.best_move(marks(page))) == "Your move":
        assert boxes(page, CONTROLS) == places
    expect(page.locator("#summary")).to_contain_text("turned")
    assert boxes(page, CONTROLS) == places
    setting(page, "Rules").focus()
    setting(page, "Rules").select_option("torus")
    assert boxes(page, CONTROLS) == places
    expect(setting(page, "Rules")).to_be_focused()


# ---- Rule sets ----


def test_every_board_on_offer_opens(page):
    def values(name):
        return setting(page, name).evaluate("select => [...select.options].map((o) => o.value)")

    assert values("Rules") == ["plain", "gravity", "misere", "exact", "torus", "cube"]
    for rules in values("Rules"):
        setting(page, "Rules").select_option(rules)
        assert ("wraps" in page.locator("#goal").inner_text()) == (rules == "torus")
        for board in values("Board"):
            setting(page, "Board").select_option(board)
            rows, cols, k = board.split(",")
            assert f"rules={rules}&board={rows}x{cols}&k={k}&" in page.evaluate("location.hash")


def test_under_gravity_a_cell_stands_for_its_column(page):
    visit(page, link(rules="gravity", board="6x7", k=4, moves="d1d2", level=0))
    assert play(page, 3) == "Your move"
    expect(cell(page, "d3")).to_have_accessible_name("d3, X")


def test_the_layers_of_a_cube_stand_side_by_side(page):
    visit(page, link(rules="cube", board="16x4", k=4))
    lefts, tops, *_ = zip(*boxes(page, "#board [role=grid]"), strict=True)
    assert (len(set(lefts)), len(set(tops))) == (4, 1)
    cell(page, "d16").press("ArrowRight")
    expect(cell(page, "a12")).to_be_focused()
    expect(cell(page, "a12")).to_have_accessible_name("a12, layer 2, empty")


# ---- Hints, the bar and the review ----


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
    assert set(reasons) == {"lets X win at once", "cannot save the game"}
    expect(page.locator("#board .best")).to_have_count(0)
    visit(page, link(rules="misere", moves="a3a2b3b1"))
    expect(cell(page, "c3")).to_have_accessible_name("c3, empty, Loss in 1, makes a line")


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
    expect(bar).to_have_attribute("aria-valuetext", re.compile(r"Estimate: \d\d% for X"))


def test_the_review_finds_the_mistake_and_shows_a_better_move(page):
    visit(page, link(moves="b2b3a3c1a1c3a2"))
    expect(page.locator("#summary")).to_contain_text("The game turned on move 2, O at b3.")
    verdicts = ["holds the draw", "gives up the draw; better a3"]
    verdicts += ["keeps the win", "already lost"] * 2 + ["keeps the win"]
    expect(page.locator("#moves span")).to_have_text(verdicts)
    page.get_by_role("button", name="2 O b3").click()
    assert marks(page) == ".O..X...."
    expect(cell(page, "a3")).to_contain_text("Better")
    page.get_by_role("button", name="2 O b3").click()
    assert marks(page) == "XOOXX.X.O"


# ---- Links ----


def test_the_address_holds_the_game(page, tabs):
    setting(page, "Level").fill("0.35")
    play(page, 0)
    game = marks(page)
    page.reload()
    expect_status(page, "The engine played")
    assert marks(page) == game
    page.goto("about:blank")
    page.go_back()
    expect_status(page, "The engine played")
    assert marks(page) == game

    friend = tabs[True]
    friend.goto(page.url)
    expect_status(friend, "The engine played")
    assert marks(friend) == game
    expect(setting(friend, "Level")).to_have_value("0.35")


def test_a_game_can_be_got_back_after_a_change_of_settings(page):
    expect(button(page, "Last game")).to_be_disabled()
    play(page, 0)
    game = marks(page)
    for board in "4,4,4", "5,5,4":  # a board that was only looked at is no game
        setting(page, "Board").select_option(board)
    button(page, "Last game").click()
    expect(setting(page, "Board")).to_have_value("3,3,3")
    assert marks(page) == game
    setting(page, "You play").select_option("O")
    page.go_back()
    expect(setting(page, "You play")).to_have_value("X")
    assert marks(page) == game


def test_stored_links_still_open_and_are_written_alike(page):
    lines = (ROOT / "tests" / "fixtures" / "web-links-1.1.jsonl").read_text().splitlines()
    for stored in map(json.loads, lines):
        visit(page, stored["link"] + "&unknown=1")
        assert marks(page) == stored["marks"]
        expect(page.locator("#headline")).to_have_text(stored["headline"])
        button(page, "Copy link").click()
        assert page.evaluate("location.hash") == stored["link"]


def test_a_bad_link_gets_a_message(page):
    markup = "<img src=x onerror=alert(1)>"
    for fragment, message in {
        "#top": "not a link to a game",
        link(v=2): "another version",
        link(moves="b2a1")[:-16]: "cut short",
        link() + "&k=2": "“k” is not valid",
        link(level=2): "“level” is not valid",
        link(rules="renju"): "Rules must be one of",
        link(board="99x99"): "1 to 20 rows",
        link(board="XXX/OOO/..."): "Both sides have a line",
        link(moves="b2b2"): "Move 2, b2: the cell is taken",
        link(moves="d2"): "Move 1, d2: the cell is off the board",
        link(moves="a4"): "Move 1, a4: the cell is off the board",
        link(rules="gravity", moves="b2"): "Move 1, b2: a mark cannot float",
        **{link(**{name: markup}): f"“{name}” is not" for name in ["rules", "board", "moves"]},
    }.items():
        visit(page, fragment)
        expect_status(page, message)
        assert marks(page) == "." * 9
    assert play(page, 0) == "Your move"


# ---- Setting up ----


def test_a_position_can_be_pasted(page):
    for text, notation, k in [
        ("xo..x....", "XO./.X./...", "3"),
        ("X | O | .\n--+---+--\n. | . | .\n--+---+--\n. | . | .\n", "XO./.../...", "3"),
        ("1 -1 0 0\n0 0 0 0\n0 0 1 0", "XO../..../..X.", "3"),
        ('[["X", null, ""], ["", "", ""], ["", "", ""]]', "X../.../...", "3"),
        ("XXX.. OOO.. ..... ..... .....", "XXX../OOO../...../...../.....", "5"),
    ]:
        button(page, "Set up").click()
        setting(page, "Position").fill(text)
        button(page, "Play from here").click()
        fields = parse_qs(urlsplit(page.evaluate("location.href")).fragment)
        assert (fields["board"], fields["k"], fields["you"]) == ([notation], [k], fields["turn"])


def test_a_bad_position_is_explained_and_changes_nothing(page):
    button(page, "Set up").click()
    for text, message in {
        "XXX/OOO/...": "Both sides have a line",
        "XXX/OO./...": "over already",
        "XX./.../...": "name the player to move",
        "XO./.X/...": "not all of one length",
        "XO.\n---\n.X.\n---\n...": "a row or a rule",
        "XO.X.": "5 cells",
        "X O\nXO \n OX": "Free cells are not marked",
        '["<img src=x>"]': '"<img src=x>" at cell 0 is not a mark',
        "[1, 2": "not JSON",
        "": "1 to 20 rows",
    }.items():
        setting(page, "Position").fill(text)
        expect(page.locator("#verdict")).to_contain_text(message)
        button(page, "Play from here").click(force=True)
    button(page, "Cancel").click()
    assert marks(page) == "." * 9


def test_a_position_can_be_tapped_in(phone):
    button(phone, "Set up").tap()
    for name in "a3", "b3", "c1", "c1", "b2", "b2", "b2":
        cell(phone, name, "#preview").tap()
    setting(phone, "To move").select_option("X")
    button(phone, "Play from here").tap()
    assert marks(phone) == "XX......O"
    cell(phone, "c3").tap()  # a large cell needs no second tap
    expect_status(phone, "You win!")


# ---- Phones ----


def test_a_slip_on_a_small_cell_can_be_put_right(phone):
    visit(phone, link(board="15x15", k=5, level=0))
    for name in "h9", "h8":
        cell(phone, name).tap()
        expect(button(phone, f"Play {name}")).to_be_visible()
    assert marks(phone) == "." * 225
    cell(phone, "h8").tap()
    expect_status(phone, "The engine played")
    free = marks(phone).index(".")
    phone.locator("#board button").nth(free).tap()
    phone.get_by_role("button", name="Play ").tap()
    assert [i for i, mark in enumerate(marks(phone)) if mark == "X"] == [free, 112]


def test_the_whole_board_fits_a_phone_either_way_up(phone):
    shapes = [("plain", "3x3", 3), ("plain", "20x20", 5), ("plain", "20x3", 3), ("cube", "16x4", 4)]
    for rules, board, k in shapes:
        visit(phone, link(rules=rules, board=board, k=k))
        for width, height in (320, 568), (568, 320), (844, 390), (915, 360):
            phone.set_viewport_size({"width": width, "height": height})
            [[left, top, right, bottom]] = boxes(phone, "#board")
            assert 0 <= left < right <= width, (board, width)
            assert 0 <= top < top + 100 < bottom <= height, (board, width)
            assert phone.evaluate("document.documentElement.scrollWidth") == width


def test_a_phone_shows_the_move_that_is_picked_in_the_review(phone):
    visit(phone, link(moves="b2b3a3c1a1c3a2"))
    expect(phone.locator("#summary")).to_contain_text("turned")
    phone.get_by_role("button", name="6 O c3").tap()
    expect(cell(phone, "c3")).to_be_in_viewport(ratio=1)


def test_the_dialog_shows_its_board_and_its_buttons_on_a_phone(phone):
    button(phone, "Set up").tap()
    for width, height in (360, 640), (640, 360):
        phone.set_viewport_size({"width": width, "height": height})
        for part in "#preview", "#verdict", "#begin":
            expect(phone.locator(part)).to_be_in_viewport(ratio=0.99)


# ---- Failures, and another browser ----


@pytest.mark.parametrize("file", ["fastttt.wasm", "fastttt.js", "worker.js"])
def test_a_failed_download_can_be_tried_again(page, file):
    expect(page.locator("#standing")).to_contain_text("Proven")  # no download is under way
    page.context.route(f"**/{file}", lambda route: route.abort(), times=1)
    page.reload()
    expect_status(page, "did not load")
    button(page, "Try again").click()
    expect_status(page, "Your move")
    assert play(page, 0) == "Your move"


@needs("firefox-esr")
def test_a_game_in_firefox(address, tmp_path):
    with firefox(tmp_path) as tab:
        tab.goto(address + link(moves="b2b3a3c1"))
        tab.click('[aria-label="a1, empty"]')
        tab.click("#hints")
        tab.click("#board .win.best")
        tab.until("document.querySelector('#summary').textContent.includes('move 2, O at b3')")
        assert tab.until("document.querySelector('#headline').textContent") == "You win!"
        board = tab.until("document.querySelector('#board').getBoundingClientRect()")
        assert 300 < board["height"] <= tab.until("innerHeight")
