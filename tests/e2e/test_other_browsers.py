"""Firefox and WebKit, through Selenium, since Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from pyapp.core.tool import all_tools
from scripts.browsing import Closing, serving
from tests.e2e.visitor import TIMEOUT_MS


def find(*names):
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    give_up = pytest.fail if os.environ.get("STACKWISE_ALL_BROWSERS") else pytest.skip
    return give_up(f"{names[0]} is not on the PATH")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = find("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(find("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    program = find("WebKitWebDriver")
    command = [find("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            # Xvfb has no graphics card, and emulating one is a third of the test's work.
            environment["WEBKIT_DISABLE_DMABUF_RENDERER"] = "1"
            service = webdriver.WebKitGTKService(program, env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


def wait_for(driver, selector):
    WebDriverWait(driver, TIMEOUT_MS / 500, 0.25).until(
        lambda _: driver.find_elements("css selector", selector), selector
    )


@pytest.mark.parametrize("start", [firefox, webkit])
def test_every_tool_opens_from_a_link_and_reloads_offline(start, site):
    with start() as driver:
        with serving(site, Closing) as server:
            for name, tool in all_tools().items():
                driver.get(f"{server.address}#/{name}?{urlencode(tool.examples[0].fields)}")
                wait_for(driver, f"html:has([data-tool={name}]) [data-state=done] .sentence")
                if driver.find_elements("css selector", ".chart"):
                    wait_for(driver, ".canvas svg")
            wait_for(driver, "[data-readiness=ready]")
        # Firefox's driver reloads past the service worker, so the page reloads itself.
        driver.execute_script(
            "history.replaceState(null, '', '#/icm?stacks=50,30,20&payouts=70,30');"
            "document.body.id = 'old'; location.reload()"
        )
        wait_for(driver, "body:not(#old) [data-state=done] .sentence")
        assert "32.25" in driver.find_element("id", "results").text
