"""The page in examples/web: in headless Chromium with a mouse, keys and touch, and in Firefox."""

import json

import pytest
from browsers import expect, firefox
from frontends import needs
from support import ROOT
from web_page import (
    CONNECT_FOUR,
    GOMOKU,
    boxes,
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
from fastttt._rules import RULE_SETS

pytestmark = needs("chromium")

CONTROLS = "#actions button, #settings select, #settings input"


# ---- Play ----


def test_perfect_play_on_both_sides_is_a_draw(page):
    setting(page, "Level").fill("1")
    headlines = [play(page, fastttt.best_move(marks(page))) for _ in range(5)]
    assert headlines == ["Your move"] * 4 + ["A draw"]
    expect_status(page, "No move was a mistake")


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
    expect(page.get_by_role("button", name="in the winning line")).to_have_count(len(winning))

    button(page, "Undo").click()
    assert marks(page) == before
    expect_status(page, "Your move")
    button(page, "Redo").click()
    expect_status(page, "The engine wins")
    expect(button(page, "Redo")).to_be_disabled()


def test_two_people_can_play(page):
    setting(page, "You play").select_option("Both sides: two people")
    assert [play(page, index) for index in (0, 3, 1)] == ["O to move", "X to move", "O to move"]
    button(page, "Undo").click()
    page.reload()
    expect_status(page, "X to move")
    assert marks(page) == "X..O....."
    assert [play(page, index) for index in (1, 4, 2)][-1] == "X wins"


def test_a_double_click_is_one_move(page):
    visit(page, link(**CONNECT_FOUR, you="B"))
    cell(page, "d6").dblclick()
    assert listed(page) == ["1 Red d1"]


def test_the_reply_waits_until_the_disc_has_landed(page):
    visit(page, link(**CONNECT_FOUR, level=0))
    page.emulate_media(reduced_motion="no-preference")
    try:
        state = page.evaluate("""() => new Promise((resume) => {
            document.querySelector("#board button").click();
            const [fall] = document.querySelector("#board .last svg").getAnimations();
            fall.playbackRate = 0.3; // so that it outlasts the worker's start
            fall.finished.then(() => resume("landed"), () => resume("cut short"));
        })""")
    finally:
        page.emulate_media(reduced_motion="reduce")
    assert state == "landed"
    expect_status(page, "The engine played")


def test_the_keyboard_alone_will_do(page):
    for key in "Tab", "ArrowUp", "ArrowUp", "End", "ArrowRight", "Enter":
        page.keyboard.press(key)
    expect_status(page, "The engine played")
    expect(cell(page, "c3")).to_be_focused()
    expect(cell(page, "c3")).to_have_accessible_name("c3, X")
    page.keyboard.press("u")
    assert marks(page) == "." * 9
    page.keyboard.press("Tab")
    expect(button(page, "Start")).to_be_focused()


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
    expect_status(page, "turned")
    assert boxes(page, CONTROLS) == places
    setting(page, "Game").focus()
    setting(page, "Game").select_option("torus")
    assert boxes(page, CONTROLS) == places
    expect(setting(page, "Game")).to_be_focused()


# ---- Rule sets ----


def test_every_board_on_offer_opens(page):
    def values(name):
        return setting(page, name).evaluate("select => [...select.options].map((o) => o.value)")

    assert sorted(values("Game")) == sorted([*RULE_SETS, "gomoku"])
    for game in values("Game"):
        setting(page, "Game").select_option(game)
        goal = page.locator("#goal").inner_text()
        assert ("wraps" in goal) == (game == "torus")
        assert ("layers, straight down or on a slant" in goal) == (game == "cube")
        for board in values("Board"):
            setting(page, "Board").select_option(board)
            rules, (rows, cols, k) = game.replace("gomoku", "plain"), board.split(",")
            assert f"rules={rules}&board={rows}x{cols}&k={k}&" in page.evaluate("location.hash")
            assert setting(page, "Game").input_value() == game


def test_connect_four_has_discs_and_gomoku_has_stones(page):
    setting(page, "You play").select_option("B")
    for game, side in ("Connect Four", "Yellow"), ("Gomoku", "White"):
        setting(page, "Game").select_option(label=game)
        assert play(page, 0) == f"{side} to move"
        expect(page.locator("#board .last ellipse")).to_be_visible()
        expect(page.locator("#board .last path")).to_be_hidden()


def test_a_line_at_misere_is_shown_as_a_loss(page):
    visit(page, link(rules="misere", moves="a3a2b3b2c3"))
    expect_status(page, "You made a losing line at c3")
    expect(page.get_by_role("button", name="in the losing line")).to_have_count(3)
    expect(page.locator("#board .winning")).to_have_count(0)


def test_under_gravity_a_cell_stands_for_its_column(page):
    visit(page, link(rules="gravity", board="6x7", k=4, moves="d1d2", level=0))
    assert play(page, 3) == "Your move"
    expect(cell(page, "d3")).to_have_accessible_name("d3, Red")


def test_the_layers_of_a_cube_stand_side_by_side(page):
    visit(page, link(rules="cube", board="16x4", k=4))
    lefts, tops, *_ = zip(*boxes(page, "#board [role=grid]"), strict=True)
    assert (len(set(lefts)), len(set(tops))) == (4, 1)
    cell(page, "d16").press("ArrowRight")
    expect(cell(page, "a12")).to_be_focused()
    expect(cell(page, "a12")).to_have_accessible_name("a12, layer 2, empty")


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
    files = sorted((ROOT / "tests" / "fixtures").glob("web-links-*.jsonl"))
    lines = [line for file in files for line in file.read_text().splitlines()]
    assert len(files) > 1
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
        link(rules="vanishing", board="XO./X../...:031", turn="O"): "does not fit",
        link(board="99x99"): "1 to 20 rows",
        link(board="XXX/OOO/..."): "Both sides have a line",
        link(moves="b2b2"): 'Move 2, "b2": the cell is taken',
        link(moves="d2"): 'Move 1, "d2": the cell is off the board',
        link(moves="a4"): 'Move 1, "a4": the cell is off the board',
        link(rules="gravity", moves="b2"): 'Move 1, "b2": a mark cannot float',
        **{link(**{name: markup}): f"“{name}” is not" for name in ["rules", "board", "moves"]},
    }.items():
        visit(page, fragment)
        expect_status(page, message)
        assert marks(page) == "." * 9
    assert play(page, 0) == "Your move"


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


def test_undo_cancels_a_tap_that_waits(phone):
    visit(phone, link(**GOMOKU, moves="h8h9"))
    cell(phone, "a1").tap()
    button(phone, "Undo").tap()
    expect(button(phone, "Play a1")).to_be_hidden()
    assert listed(phone) == ["1 Black h8", "2 White h9"]


@pytest.mark.parametrize("size", [(740, 360), (568, 320), (360, 640), (500, 420)], ids=str)
def test_the_status_and_the_focus_stay_in_view(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    visit(page, link(moves="b2b3a3c1a1c3a2"))
    expect_status(page, "turned")
    cell(page, "a3").focus()
    for key in ["Tab"] * 14 + ["Shift+Tab"] * 14:
        page.keyboard.press(key)
        covered = page.evaluate("""() => [document.activeElement, headline].filter((part) => {
            const { x, y, width, height } = part.getBoundingClientRect();
            return !part.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }).map((part) => part.id || part.ariaLabel)""")
        assert covered == []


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
    expect_status(phone, "turned")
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
    with page.context.route(f"**/{file}", lambda route: route.abort()):
        page.reload()
        expect_status(page, "did not load")
    button(page, "Try again").click()
    expect_status(page, "Your move")
    assert play(page, 0) == "Your move"


@pytest.mark.parametrize("file", ["fastttt.wasm", "main.js", "worker.js"])
def test_a_stalled_download_gets_a_message_and_a_retry(page, file):
    address = page.url
    page.goto("about:blank")  # or a worker of the old page could ask for the file first
    page.context.route(f"**/{file}", lambda route: None, times=1)  # never answered
    # The page's waits are six seconds long.
    hurry = "const wait = setTimeout; window.setTimeout = (act, ms) => wait(act, ms / 10);"
    with page.add_init_script(hurry):
        with page.context.expect_event("request", lambda request: request.url.endswith(file)):
            page.goto(address, wait_until="commit")
        expect_status(page, "slow to load")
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
        tab.until("document.querySelector('#detail').textContent.includes('move 2, O at b3')")
        assert tab.until("document.querySelector('#headline').textContent") == "You win!"
        board = tab.until("document.querySelector('#board').getBoundingClientRect()")
        assert 300 < board["height"] <= tab.until("innerHeight")
