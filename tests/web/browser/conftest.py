"""Fixtures for the tests that use the page in a headless browser."""

import contextlib
import os

import pytest

pytest.register_assert_rewrite("browsing")

from browsing import Page, Site, start_chromium, start_firefox  # noqa: E402


@pytest.fixture(scope="session")
def chromium():
    driver = start_chromium()
    yield driver
    driver.quit()


@pytest.fixture
def page(chromium):
    """A tab of its own. The test fails if a script threw, or broke the security policy."""
    chromium.get_log("browser")
    with contextlib.closing(Page(chromium)) as tab:
        yield tab
        assert tab.script_errors() == []


@pytest.fixture
def firefox_page():
    geckodriver = os.environ.get("REFEREE_TEST_GECKODRIVER")
    if not geckodriver:
        pytest.skip("REFEREE_TEST_GECKODRIVER is not set")
    with start_firefox(geckodriver) as driver:
        yield Page(driver)


@pytest.fixture
def serve():
    """serve(*flags) starts a daemon that has a page."""
    with contextlib.ExitStack() as stack:
        yield lambda *flags: stack.enter_context(contextlib.closing(Site(*flags)))


@pytest.fixture
def site(serve):
    """Its clocks are long enough for a client to wait while the browser is looked at."""
    return serve("--wall", 600)
