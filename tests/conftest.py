import signal
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and would pass that on to the tests that press it.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The one kind of skip that no installation can mend.
NO_SUCH_HARDWARE = "this processor"


def pytest_addoption(parser):
    parser.addoption(
        "--forbid-skips", action="store_true", help="fail a test that lacks a tool or a library"
    )
    parser.addoption(
        "--list-skips", type=Path, metavar="FILE", help="list the skipped tests, for pytest @FILE"
    )


def pytest_terminal_summary(terminalreporter, config):
    if path := config.getoption("list_skips"):
        skipped = {report.nodeid: None for report in terminalreporter.stats.get("skipped", [])}
        path.write_text("".join(f"{name}\n" for name in skipped), encoding="utf-8")


def forbid_skip(report, config):
    if config.getoption("forbid_skips") and report.skipped and not hasattr(report, "wasxfail"):
        _, _, reason = report.longrepr
        if NO_SUCH_HARDWARE not in reason:
            report.outcome, report.longrepr = "failed", f"--forbid-skips: {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    return forbid_skip((yield), item.config)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report(collector):
    return forbid_skip((yield), collector.config)
