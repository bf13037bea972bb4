"""The page in examples/web, played in headless Chromium."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from frontends import copy_site, needs

import fastttt

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)
pytestmark = needs("chromium")


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    handler = partial(SimpleHTTPRequestHandler, directory=copy_site(tmp_path_factory.mktemp("web")))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/examples/web/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, address):
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(address)
    expect(page.get_by_role("status")).to_contain_text("Your move")
    yield page
    page.close()
    assert errors == []


def cell(page, row, col):
    return page.get_by_role("button", name=f"row {row}, column {col},")


def marks(page):
    buttons = page.locator("#board button")
    return "".join(buttons.evaluate_all("all => all.map(button => button.dataset.mark || '.')"))


def play(page, index):
    """Clicks a cell, waits for the reply, and returns the headline."""
    page.locator("#board button").nth(index).click()
    expect(page.locator("#headline")).not_to_have_text("Thinking…")
    return page.locator("#headline").inner_text()


def test_perfect_play_on_both_sides_is_a_draw(page):
    page.get_by_label("Level").select_option("perfect")
    headlines = [play(page, fastttt.best_move(marks(page))) for _ in range(5)]
    assert headlines == ["Your move"] * 4 + ["A draw"]


def test_a_lost_game_shows_its_line_and_can_be_undone(page):
    page.get_by_label("Level").select_option("perfect")
    page.get_by_label("You play").select_option("O")
    expect(page.get_by_role("status")).to_contain_text("The engine played")
    headline = "Your move"
    while headline == "Your move":
        before = marks(page)
        headline = play(page, fastttt.analyze(before).moves[-1].cell)
    assert headline == "The engine wins"
    winning = fastttt.Board(marks(page)).winning_cells
    expect(page.get_by_role("button", name="in the winning line")).to_have_count(len(winning))
    expect(page.locator("#lines path")).to_have_count(len(winning) // 2)

    page.get_by_role("button", name="Undo").click()
    assert marks(page) == before
    expect(page.locator("#lines path")).to_have_count(0)


def test_hints_give_each_cell_its_outcome_and_reason(page):
    page.get_by_label("Level").select_option("perfect")
    play(page, 0)  # the only safe reply is the centre
    page.get_by_role("button", name="Hints").click()
    expect(cell(page, 1, 2)).to_have_accessible_name("row 1, column 2, empty, Draw, makes a threat")
    play(page, 1)  # so it blocks in the corner, and threatens
    expect(cell(page, 3, 1)).to_contain_text("blocks a line")
    expect(cell(page, 3, 3)).to_contain_text("Loss in 2")
    expect(page.get_by_role("listitem").first).to_contain_text("row 3, column 1")
    page.get_by_role("button", name="Hints").click()
    expect(cell(page, 3, 3)).to_have_accessible_name("row 3, column 3, empty")


def test_the_keyboard_alone_will_do(page):
    for key in "Tab", "ArrowUp", "ArrowUp", "End", "ArrowRight", "Enter":
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_contain_text("The engine played")
    expect(cell(page, 1, 3)).to_be_focused()
    expect(cell(page, 1, 3)).to_have_accessible_name("row 1, column 3, X")
    page.keyboard.press("u")
    assert marks(page) == "." * 9
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="New game")).to_be_focused()


def test_the_page_answers_during_a_search_and_drops_an_unwanted_one(page):
    page.get_by_label("Board", exact=True).select_option("15,15,5")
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


def test_the_largest_board_fits_a_phone(page):
    page.set_viewport_size({"width": 320, "height": 640})
    page.get_by_label("Board", exact=True).select_option("15,15,5")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_missing_build_is_explained(page):
    page.route("**/fastttt.wasm", lambda route: route.fulfill(status=404))
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("python wasm/build.py")
