"""The module in Node, and tabs on the page, which import the browser's driver only when used."""

import json

import pytest
from frontends import copy_site
from javascript import node


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return copy_site(tmp_path_factory.mktemp("site"))


@pytest.fixture
def evaluate(site):
    """The value of a JavaScript expression, which sees `engine`, and `data` as `data`."""

    def evaluate(expression, data=None):
        script = f"""
            import {{ readFileSync }} from "node:fs";
            import {{ load }} from "./wasm/fastttt.js";
            const [engine, data] = [await load(), JSON.parse(readFileSync(0))];
            const thrown = (f) => {{ try {{ f() }} catch (error) {{ return `${{error}}` }} }};
            const fields = (f) => {{ try {{ f() }} catch (error) {{ return {{ ...error }} }} }};
            console.log(JSON.stringify({expression}));
        """
        return json.loads(node(site, script, json.dumps(data)))

    return evaluate


@pytest.fixture(scope="module")
def address(site):
    from browsers import served

    with served(site) as root:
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
