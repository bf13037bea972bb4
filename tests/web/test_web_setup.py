"""The page's dialog for setting up a position."""

from urllib.parse import parse_qs, urlsplit

from browsers import expect
from frontends import needs
from web_page import button, cell, expect_status, link, marks, setting, visit

pytestmark = needs("chromium")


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
        "b2 a1 b2": 'Move 3, "b2": the cell is taken',
        "4444444": 'Move 7, "4": that column is full',
        "4458": 'Move 4, "8": that column is off the board',
        "h8 i9 t20": 'Move 3, "t20": the cell is off the board',
        link()[:-6]: "This link is broken: it has no “you”",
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


FOURS = "......./" * 4 + "...O.../..OXX.."


def fields_of(page):
    fragment = urlsplit(page.evaluate("location.href")).fragment
    return {name: value for name, (value,) in parse_qs(fragment).items()}


def test_a_pasted_text_brings_its_game(page):
    discs = FOURS.translate(str.maketrans("XO./", "🔴🟡⚪\n"))
    labelled = "\n".join(map(" ".join, [*FOURS.split("/"), "1234567"]))
    fours = {"rules": "gravity", "k": "4"}
    for text, expected in [
        (FOURS, fours | {"board": FOURS}),
        (discs, fours | {"board": FOURS}),
        (labelled, fours | {"board": FOURS}),
        (FOURS.translate(str.maketrans("XO.", "120", "/")), fours | {"board": FOURS}),
        ("4453", fours | {"board": "6x7", "moves": "d1d2e1c1"}),
        ("3340", fours | {"moves": "d1d2e1a1"}),
        ("4, 4, 5, 3", fours | {"moves": "d1d2e1c1"}),
        ("[4, 4, 5, 3]", fours | {"moves": "d1d2e1c1"}),
        ("1212", fours | {"moves": "a1b1a2b2"}),
        ("d1 d2", fours | {"moves": "d1d2"}),
        ("h8i9j10", {"rules": "plain", "board": "15x15", "moves": "h8i9j10", "you": "O"}),
        ("1. b2 a1", {"board": "3x3", "moves": "b2a1"}),
        ('["h8", "o15"]', {"board": "15x15", "moves": "h8o15"}),
        ("XO3/4X6/789", {"board": "XO./.X./..."}),
        ("4 0", {"board": "3x3", "moves": "b2a3"}),
        (page.url + link(rules="torus", moves="b2", you="B"), {"rules": "torus", "you": "B"}),
    ]:
        visit(page, link())
        button(page, "Set up").click()
        setting(page, "Position").fill(text)
        button(page, "Play from here").click()
        assert expected.items() <= fields_of(page).items(), text


def test_a_finished_game_pasted_on_the_page_is_reviewed(page):
    page.evaluate("""() => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", "b2b3a3c1a1c3a2");
        document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }""")
    button(page, "Review it").click()
    expect_status(page, "turned on move 2")


def test_a_guess_at_the_game_can_be_overruled(page):
    button(page, "Set up").click()
    setting(page, "Position").fill(FOURS.replace("..OXX..", "..OX.X."))
    expect(page.locator("#verdict")).to_contain_text("Connect Four, 6 × 7, 4 in a row. Red is")
    setting(page, "Position").fill(FOURS.replace("..OXX..", "..O.XX."))
    expect(page.locator("#verdict")).to_contain_text("cannot float")
    expect(setting(page, "Rules")).to_have_value("gravity")
    setting(page, "Rules").select_option("plain")
    expect(page.locator("#verdict")).to_contain_text("6 × 7, 5 in a row")


def test_a_disc_falls_down_the_column_that_is_picked(page):
    button(page, "Set up").click()
    setting(page, "Rules").select_option("gravity")
    # Three discs in d and one in e, which changes colour. Then d1 is taken from under the others.
    for name in "d6", "d6", "d5", "e4", "e1", "d1", "d1":
        cell(page, name, "#preview").click()
    button(page, "Play from here").click()
    assert fields_of(page)["board"] == "......./" * 4 + "...X.../...OX.."
