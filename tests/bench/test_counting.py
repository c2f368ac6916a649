"""`lost` can be other than 0."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from sheets.live import feed, hub
from tests.bench import campaigns, tables
from tests.bench.furnish import describe


def faithful(news, earlier):
    return news


def silent(news, earlier):
    return "" if "<article" in news else news


def stuttering(news, earlier):
    return news + earlier


def without_parts(news, earlier):
    return news.replace('class="part" data-v', 'class="part" data-gone')


@pytest.mark.parametrize("fault", [faithful, silent, stuttering, without_parts])
def test_the_benchmark_counts_what_a_faulty_server_drops_or_repeats(live, monkeypatch, fault):
    update_for, earlier = feed.update_for, {}

    def faulty(table, watcher):
        update = update_for(table, watcher)
        spoiled = fault(update, earlier.get(watcher, ""))
        earlier[watcher] = update
        return spoiled

    # A writer draws the updates itself, and the hub's thread those of a socket that is behind.
    for module in (hub, feed):
        monkeypatch.setattr(module, "update_for", faulty)
    if fault is silent:
        monkeypatch.setattr(tables, "PATIENCE_SECONDS", 0.02)
    table = tables.seat_devices(live.port, describe(campaigns.new_table(1)))

    async def play():
        await table.open()
        for _ in range(3):
            await table.act()
        return await table.close()

    # In a thread, since Playwright may have left a loop running in this one.
    with ThreadPoolExecutor() as threads:
        lost = threads.submit(asyncio.run, play()).result()
    assert (lost == 0) == (fault is faithful)
