import pytest

from tests.browser import harness


@pytest.fixture(scope="package")
def browser():
    with harness.chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def site(browser):
    with harness.website() as address:
        yield address


@pytest.fixture(scope="package")
def lab(browser):
    with harness.jupyterlab() as run:
        yield run


@pytest.fixture
def page(browser):
    """A fresh page. Its `problems` are console errors and requests to other hosts.

    It keeps nothing for offline use, which would fetch the whole book for every test.
    """
    context = browser.new_context(viewport={"width": 1400, "height": 1000}, service_workers="block")
    page = context.new_page()
    page.problems = problems = []
    local = ("http://127.0.0.1:", "data:", "blob:", "file:")
    context.on("request", lambda sent: sent.url.startswith(local) or problems.append(sent.url))
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(str(error)))
    yield page
    context.close()
