"""Ways to read and work the page in examples/web."""

from browsers import expect

CONNECT_FOUR = {"rules": "gravity", "board": "6x7", "k": 4}
GOMOKU = {"board": "15x15", "k": 5}


def link(**changes):
    fields = {"v": 1, "rules": "plain", "board": "3x3", "k": 3, "turn": "X", "moves": ""}
    fields |= {"level": 1, "you": "X"} | changes
    return "#" + "&".join(f"{name}={value}" for name, value in fields.items())


def visit(page, fragment):
    page.evaluate(
        """(fragment) => new Promise((resume) => {
            onhashchange = resume;
            location.hash = fragment;
        }).then(() => {})""",
        fragment,
    )


def expect_status(page, text):
    expect(page.get_by_role("status")).to_contain_text(text)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def setting(page, name):
    return page.get_by_label(name, exact=True)


def cell(page, name, board="#board"):
    return page.locator(f'{board} button[aria-label^="{name},"]')


def marks(page):
    buttons = page.locator("#board button")
    return "".join(buttons.evaluate_all("all => all.map(button => button.dataset.mark || '.')"))


def listed(page):
    """The moves, as a screen reader gets them."""
    return page.locator("#moves [aria-label]").evaluate_all("all => all.map((e) => e.ariaLabel)")


def boxes(page, selector):
    """Left, top, right and bottom of each, on the page."""
    return page.locator(selector).evaluate_all("""all => all.map((each) => {
        const { left, top, right, bottom } = each.getBoundingClientRect();
        return [left, top + scrollY, right, bottom + scrollY].map(Math.round);
    })""")


def play(page, index):
    """Clicks a cell, waits for the reply, and returns the headline."""
    page.locator("#board button").nth(index).click()
    expect(page.locator("#headline")).not_to_have_text("Thinking…")
    return page.locator("#headline").inner_text()
