"""The shared app, through a real socket and a real browser."""

import asyncio
import re
import subprocess
import sys

import aiohttp
import pytest
from driving import driving
from playwright.async_api import async_playwright
from support import Case

from tftriage.share.server import MOST_VISITORS

NAME = b"eve".hex()


@pytest.fixture
def link(tmp_path):
    command = [
        sys.executable,
        "-m",
        "tftriage",
        "share",
        *Case("aws-incident").arguments(),
        "--journal",
        tmp_path / "journal",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        found = re.search(r"(http://127\.0\.0\.1:\d+)/\?token=(\S+)", server.stdout.readline())
        assert "ssh -N -L" in server.stdout.readline()
        yield found
        server.terminate()


async def test_token_host_and_origin_are_checked(link):
    url, base, token = link[0], link[1], link[2]
    refused = [
        (f"{base}/", {}),
        (f"{base}/?token=wrong", {}),
        (f"{base}/static/js/textual.js", {}),
        (f"{base}/ws/wrong/{NAME}", {}),
        (url, {"Host": "evil.example"}),
        (url, {"Origin": "http://evil.example"}),
        (f"{base}/ws/{token}/{NAME}", {"Origin": "http://127.0.0.1:1"}),
    ]
    async with aiohttp.ClientSession() as client:
        assert (await client.get(url)).status == 200
        assert [(await client.get(target, headers=headers)).status for target, headers in refused] == [403] * len(
            refused
        )


async def test_visitors_are_capped(link):
    async with aiohttp.ClientSession() as client:
        sockets = [await client.ws_connect(f"{link[1]}/ws/{link[2]}/{NAME}") for _ in range(MOST_VISITORS)]
        assert (await client.get(f"{link[1]}/ws/{link[2]}/{NAME}")).status == 503
        await asyncio.gather(*(socket.close() for socket in sockets))


async def test_a_mark_made_in_the_browser_reaches_the_terminal(chromium, link, tmp_path):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    async with driving(Case("aws-incident").inputs(tmp_path / "journal")) as terminal, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=quiet)
        page, requested = await browser.new_page(), []
        page.on("request", lambda request: requested.append(request.url))
        await page.goto(link[0])
        await page.fill("[name=name]", "Bo; $(id)")
        await page.click("button")
        await terminal.see("here: Bo id (guest)")
        await page.click("#terminal")
        await page.keyboard.press("g")
        await page.keyboard.press("o")
        await terminal.see("✓accept")
        await page.screenshot(path=tmp_path / "browser.png")
        await browser.close()
        assert "Bo id (guest)" in terminal.pane
    assert requested and all(url.startswith(link[1]) for url in requested)
