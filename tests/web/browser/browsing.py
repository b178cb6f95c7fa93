"""Headless browsers, and a daemon for them to visit."""

import json
import os
import re
import shutil
import urllib.request

from harness.daemon import Daemon
from harness.programs import PATIENCE_SECONDS
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.support.ui import Select, WebDriverWait

CHROMIUM_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--window-size=1400,1000",
    # The page then shows each move at once, instead of pacing them for the eye.
    "--force-prefers-reduced-motion",
]


def find_program(name):
    path = shutil.which(name)
    assert path, f"{name} is not on the PATH"
    return path


def start_chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = find_program("chromium")
    for flag in CHROMIUM_FLAGS:
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # As root it refuses to start otherwise.
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=Service(find_program("chromedriver")), options=options)


def start_firefox(geckodriver):
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program("firefox-esr")
    for flag in ("--headless", "--width=1400", "--height=1000"):
        options.add_argument(flag)
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    return webdriver.Firefox(service=FirefoxService(geckodriver, log_path=os.devnull),
                             options=options)


class Site(Daemon):
    def __init__(self, *flags):
        super().__init__(*(() if "--web" in flags else ("--web", "0")), *flags)
        self.url = re.search(r"http://127\.0\.0\.1:\d+", self.process.stdout.readline().decode())[0]

    def get(self, path):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(self.url + path, timeout=PATIENCE_SECONDS) as answer:
            return json.load(answer)


class Page:
    """Whatever looks for something waits until it is there."""

    def __init__(self, driver):
        self.driver = driver
        driver.switch_to.new_window("tab")

    def close(self):
        self.driver.close()
        self.driver.switch_to.window(self.driver.window_handles[0])

    def script_errors(self):
        return [entry for entry in self.driver.get_log("browser") if entry["source"] != "network"]

    def open(self, url):
        self.driver.get(url)

    def reload(self):
        self.driver.refresh()

    def until(self, condition, wanted):
        ignored = [StaleElementReferenceException]
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.03, ignored)
        return wait.until(lambda _: condition(), f"the page never showed {wanted}")

    def all(self, selector):
        """Those that are there now."""
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.until(lambda: self.all(selector), selector)[0]

    def expect(self, selector, text):
        """The first element that matches and shows this text."""
        def matching():
            return [element for element in self.all(selector) if text in element.text]

        return self.until(matching, f"{text!r} in {selector}")[0]

    def expect_count(self, selector, count):
        self.until(lambda: len(self.all(selector)) == count, f"{count} of {selector}")

    def click(self, label):
        """Clicks the button or the link that has this text or this label."""
        path = f"//*[self::button or self::a][.='{label}'] | //*[@aria-label='{label}']"
        self.until(lambda: self.driver.find_elements(By.XPATH, path), label)[-1].click()

    def fill(self, **values):
        for name, value in values.items():
            control = self.find(f"[name={name}]")
            if control.tag_name == "select":
                Select(control).select_by_value(str(value))
            else:
                control.clear()
                control.send_keys(str(value))

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def allow_motion(self):
        features = [{"name": "prefers-reduced-motion", "value": "no-preference"}]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def resize(self, width, height):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False,
        })

    def pass_time(self, seconds):
        """Moves the page's clock on. Its timers keep their pace."""
        self.driver.execute_script(
            "const now = Date.now; Date.now = () => now() + arguments[0];", seconds * 1000)

    def expect_turn(self, turn):
        self.expect(".turn-link", f"Turn {turn} of")
