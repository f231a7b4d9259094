import pytest

from tests.browser import harness

# Work that no test sees, a third of the processor time of opening a page. The benchmarks keep it.
THRIFT = (
    # Each window would load its address bar's pop-ups. This list replaces Playwright's own.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding,MediaRouter,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,OptimizationHints",
    # Most pages close within seconds, so only Python's hottest code is worth optimising.
    "--js-flags=--wasm-tiering-budget=1000000000",
)


@pytest.fixture(scope="package")
def browser():
    with harness.chromium(*THRIFT) as browser:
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
