"""Tabs on the page. They import the browser's driver late, as other tests here need none."""

import pytest
from frontends import copy_site


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    from browsers import served

    with served(copy_site(tmp_path_factory.mktemp("web"))) as root:
        yield f"{root}examples/web/"


@pytest.fixture(scope="module")
def tabs():
    """One tab of each kind serves every test, since a new one is slow to open."""
    from browsers import chromium

    with chromium() as browser:
        yield {
            is_phone: browser.new_page(
                has_touch=is_phone, is_mobile=is_phone, reduced_motion="reduce"
            )
            for is_phone in (False, True)
        }


def at_the_start(tab, address, width, height):
    from web_page import expect_status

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
