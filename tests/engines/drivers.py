"""WebKitGTK and Firefox through selenium, each in a throwaway home and able to reach loopback only."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

PHONE = (390, 844)
# Seconds, enough for a loaded machine.
PATIENCE = 30
# Without it, the toolbar keeps the window from being as narrow as a phone.
NARROW_WINDOW = "* { min-width: 0; padding: 0; margin: 0; }"
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.enabled": False,
    "ui.prefersReducedMotion": 1,
    # A finger, and scrollbars that take no room.
    "ui.primaryPointerCapabilities": 1,
    "ui.useOverlayScrollbars": 1,
}


def programs(engine):
    """The path of each program that the engine needs, or None."""
    if engine == "firefox":
        firefox = shutil.which("firefox-esr") or shutil.which("firefox")
        return {"firefox": firefox, "geckodriver": shutil.which("geckodriver")}
    browser = next(map(str, Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")), None)
    return {"MiniBrowser": browser, **{name: shutil.which(name) for name in ("WebKitWebDriver", "Xvfb")}}


def missing(engine):
    return [name for name, path in programs(engine).items() if not path]


@contextmanager
def launch(engine):
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "TMPDIR": str(home),
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "GSETTINGS_BACKEND": "memory",
            "NO_AT_BRIDGE": "1",
        }
        # Every other host goes through a proxy at a port that is held, and never listened on.
        dead_end = stack.enter_context(socket.socket())
        dead_end.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{dead_end.getsockname()[1]}"
        proxy = Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})
        if engine == "webkit":
            environment["DISPLAY"] = stack.enter_context(_display())
        driver = ENGINES[engine](programs(engine), environment, proxy)
        stack.callback(driver.quit)
        driver.set_page_load_timeout(PATIENCE)
        yield driver


@contextmanager
def _display():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1440x1100x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


def _webkit(paths, environment, proxy):
    settings = Path(environment["HOME"], ".config/gtk-3.0")
    settings.mkdir(parents=True)
    (settings / "gtk.css").write_text(NARROW_WINDOW)
    (settings / "settings.ini").write_text("[Settings]\ngtk-enable-animations=0\n")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = paths["MiniBrowser"]
    options.add_argument("--automation")
    options.proxy = proxy
    # Drawing without OpenGL is much quicker where there is no graphics card.
    environment = {**environment, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(paths["WebKitWebDriver"], env=environment)
    return webdriver.WebKitGTK(options=options, service=service)


def _firefox(paths, environment, proxy):
    options = webdriver.FirefoxOptions()
    options.binary_location = paths["firefox"]
    options.add_argument("-headless")
    options.enable_bidi = True
    options.proxy = proxy
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(paths["geckodriver"], env=environment)
    return webdriver.Firefox(options=options, service=service)


ENGINES = {"webkit": _webkit, "firefox": _firefox}
