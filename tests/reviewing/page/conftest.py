import csv
import threading

import pytest
import uvicorn
from playwright.sync_api import expect

from lexlink.reviewing.web.app import create_app
from lexlink.reviewing.web.serve import listen

SETTLED = """() => new Promise((resolve) => {
    const check = () =>
        document.querySelector("main[aria-busy=false]:not(.fresh)") ? resolve() : setTimeout(check, 5);
    check();
    setTimeout(resolve, 30_000);
})"""

expect.set_options(timeout=20_000)


class Tab:
    """A page as a reviewer uses it, who looks at what has come on screen before going on."""

    def __init__(self, page):
        self.page = page

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def settle(self):
        self.page.evaluate(SETTLED)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def hurry(self, *keys):
        """All in one instant, however busy the machine."""
        fire = """(keys) => keys.forEach((key) =>
            document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })))"""
        self.page.evaluate(fire, list(keys))

    def type(self, text):
        self.page.keyboard.type(text)

    def search(self, text):
        self["[type=search]"].fill(text)
        self.press("Enter")

    def click(self, *names):
        for name in names:
            self.page.get_by_role("button", name=name).click()
            self.settle()

    def choose(self, text):
        self[".senses li"].filter(has_text=text).click()
        self.settle()

    def pair_with(self, text):
        sense = self[".senses li"].filter(has_text=text)
        sense.hover()
        sense.locator(".pairing").click()
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def export(self, checked=False):
        """The file's name and rows."""
        self.click("Export")
        self["[name=checked]"].set_checked(checked)
        if self.page.context.browser.browser_type.name == "chromium":
            with self.page.expect_download() as download:
                self.click("Download")
            name, text = download.value.suggested_filename, download.value.path().read_text("utf-8-sig")
        else:  # Playwright is not told of Firefox's downloads, so the file is taken on its way there
            self.page.evaluate("() => { URL.createObjectURL = (file) => ((window.file = file), '#') }")
            self.page.evaluate("() => { HTMLAnchorElement.prototype.click = () => {} }")
            self.click("Download")
            self.shows("#status", "written")
            name, text = self["#status"].inner_text().split(":")[0], self.page.evaluate("() => file.text()")
        return name, list(csv.DictReader(text.splitlines()))

    def shows(self, selector, text):
        expect(self[selector]).to_contain_text(text, use_inner_text=True)


@pytest.fixture
def served():
    """Serve a desk in this process, and give its address."""
    running = {}

    def served(desk):
        if desk not in running:
            listener = listen(0)
            config = uvicorn.Config(create_app(desk, "secret"), log_config=None, ws="none", lifespan="off")
            server = uvicorn.Server(config)
            thread = threading.Thread(target=server.run, args=[[listener]])
            thread.start()
            running[desk] = server, thread, listener.getsockname()[1]
        return f"http://127.0.0.1:{running[desk][2]}/?token=secret"

    yield served
    for server, thread, _ in running.values():
        server.should_exit = True
        thread.join()


@pytest.fixture
def visit(browser, served):
    """Open a tab on a desk or an address. No script may fail, and nothing may be fetched from elsewhere."""
    context, faults = browser.new_context(viewport={"width": 1280, "height": 720}), []

    def visit(target, lexeme=None):
        address = target if isinstance(target, str) else served(target)
        origin, page = address.partition("?")[0], context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: origin in request.url or faults.append(request.url))
        page.goto(f"{address}#{lexeme}" if lexeme else address)
        tab = Tab(page)
        tab.settle()
        return tab

    yield visit
    context.close()
    assert not faults


@pytest.fixture
def stall(monkeypatch):
    """Make a method of a desk wait until the event that this returns is set."""
    go_on = threading.Event()

    def stall(owner, name):
        method = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *arguments: go_on.wait(60) and method(*arguments))
        return go_on

    yield stall
    go_on.set()


@pytest.fixture
def stored():
    """The links that a person has accepted."""
    return lambda desk: {(link.left.id, link.right.id) for link in desk.links(checked=True)}


@pytest.fixture
def banks(edition, reopen, bank):
    """An edition with two homographs. Each box names its sense by number."""
    boxes = [{"word": word, "sense_index": n} for n, word in enumerate(["Bank", "Ufer"], 1)]
    tilt = {"senses": ["To tilt.", "To heap up."], "translations": [{"word": "neigen", "sense_index": 1}]}
    return reopen(edition({"senses": bank, "translations": boxes}, tilt), method="tversky")
