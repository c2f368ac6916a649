"""What one page or one action costs at a furnished table: bytes, server CPU and queries."""

import asyncio
import itertools
import re
import statistics
import time
from collections import Counter, defaultdict

import uvloop

from tests.bench.devices import Device
from tests.bench.scenarios import opened
from tests.bench.screens import entry_of, versions_in
from tests.bench.sizes import SIZES, USUAL, Member, build
from tests.bench.tables import ROLLS, Table
from tests.bench.versions import HERE, for_each, in_turn, serving

# For what a server still does after its answer and its messages have left.
AFTERMATH_SECONDS = 0.05
LONGEST_UPDATE_SECONDS = 120
# A miss, a partial success and a full one, whichever of the PJs' attributes is added.
FACES = ((1, 2), (3, 4), (6, 5))


def usual_tables(versions):
    return for_each(versions, lambda version: build(USUAL, version.new_client))


def _device(version, member, entry=0):
    cookie = "; ".join(f"{name}={value}" for name, value in member.client.cookies.items())
    return Device(version.server.port, member.slug, member.screen, cookie, entry)


def _seat(version, sized):
    entry = entry_of(sized.mc.get("updates"))
    devices = [_device(version, member, entry) for member in sized.members]
    weapons = [(player.items[1], player.items[0]) for player in sized.players]
    return Table(devices, weapons, seed=0)


def sizes(versions, seconds):
    def measure(version):
        for name, size in SIZES.items():
            weights = uvloop.run(_weigh(version, build(size, version.new_client)))
            version.say(f"{name}: " + ", ".join(f"{what} {n / 1000:.1f} kB" for what, n in weights.items()))
            version.figures |= {f"{name}_{what}_bytes": n for what, n in weights.items()}

    with serving(versions):
        for_each(versions, measure)


async def _weigh(version, sized):
    weights = {"mc_page": len(sized.mc.get().encode()), "player_page": len(sized.players[0].get().encode())}
    table = _seat(version, sized)
    await table.open()
    for name, (member, path, form) in sized.changes().items():
        await asyncio.to_thread(member.post, path, **form)
        weights[name] = max([await _bytes_received(device) for device in table.devices])
    await table.close()
    return weights


async def _bytes_received(device):
    """Until this screen is current. An order to reload costs it the page too."""
    missed = (await device.request("updates")).text
    if "data-refresh" in missed:
        page = (await device.request()).text
        await device.hang_up()
        device.screen.entry = entry_of(missed)
        await device.listen()
        return len(missed.encode()) + len(page.encode())
    total = 0
    while not device.inbox.empty() or (versions_in(missed) and device.screen.entry < entry_of(missed)):
        _, update = await asyncio.wait_for(device.inbox.get(), LONGEST_UPDATE_SECONDS)
        device.screen.apply(update)
        total += len(update.encode())
    return total


def cpu(versions, seconds):
    samples = max(3, seconds // 2)
    with serving(versions):
        sized = usual_tables(versions)
        uvloop.run(_roll_cpu({version: _seat(version, sized[version]) for version in versions}, seconds))
        # One more of each, on which the next server compiles its templates.
        readers = for_each(versions, lambda version: _readers(version, sized[version], samples + 1))
    with serving(versions):
        uvloop.run(_page_cpu(readers, samples + 1))


async def _roll_cpu(tables, rounds):
    times = defaultdict(list)
    async with opened({version: [table] for version, table in tables.items()}):
        for version in in_turn(list(tables), rounds + 1):
            before = version.cpu_seconds()
            for roll in ROLLS * 3:
                await tables[version].act(roll=roll)
            await asyncio.sleep(AFTERMATH_SECONDS)
            times[version].append((version.cpu_seconds() - before) / len(ROLLS * 3))
    for version in tables:
        _note_cpu(version, "roll_cpu_ms", "A roll, to six screens", times[version])


def _readers(version, sized, count):
    """MCs and players, each alone in a copy of the campaign, since seats share some of their fragments."""
    archive = {"file": ("campaign.json", sized.mc.get("export-campaign"))}

    def mc():
        return Member(version.new_client(), "/import", "", files=archive)

    def player():
        host = mc()
        page = host.client.post(f"/t/{host.slug}/seat-{sized.players[0].ref}-link").text
        return Member(version.new_client(), re.search(r"/enter/[\w-]+", page)[0], "")

    return {"mc": [mc() for _ in range(count)], "player": [player() for _ in range(count)]}


async def _page_cpu(readers, rounds):
    times = defaultdict(list)
    for version in in_turn(list(readers), rounds):
        for who, members in readers[version].items():
            device = _device(version, members.pop())
            before = version.cpu_seconds()
            assert (await device.request()).status == 200
            await asyncio.sleep(AFTERMATH_SECONDS)
            times[version, who].append(version.cpu_seconds() - before)
            await device.switch_off()
    for (version, who), some in times.items():
        _note_cpu(version, f"{who}_page_cpu_ms", f"A first page ({who})", some)


def _note_cpu(version, key, label, times):
    """The first time is left out: it includes compiling templates."""
    kept = [1000 * each for each in times[1:]]
    version.figures[key] = round(statistics.median(kept), 2)
    version.say(f"{label}: {version.figures[key]} ms of CPU ({min(kept):.1f} to {max(kept):.1f})")


def queries(versions, seconds):
    def measure(version):
        log = version.machine.folder / f"queries-{time.monotonic_ns()}.sql"
        version.serve(launcher=(HERE / "query_log.py", log))
        rolls = uvloop.run(_logged_rolls(version, _seat(version, build(USUAL, version.new_client)), log))
        version.stop()
        typical = rolls[len(rolls) // 2]
        assert typical, "the server's queries go round Django's cursors"
        version.figures["roll_queries"] = len(typical)
        version.say(
            f"A roll, its sockets and its answer: {len(typical)} ({len(rolls[0])} to {len(rolls[-1])})"
        )
        version.say(", ".join(f"{n} {kind}" for kind, n in Counter(map(_kind_of, typical)).items()))

    for version in versions:
        measure(version)


async def _logged_rolls(version, table, log):
    """The queries of each Move in each band, fewest first."""
    rolls = []
    async with opened({version: [table]}):
        for roll, (first, second) in itertools.product(ROLLS, FACES):
            log.write_text("")
            await table.act(roll=roll | {"face-1": first, "face-2": second})
            await asyncio.sleep(AFTERMATH_SECONDS)
            rolls.append(log.read_text().splitlines())
    return sorted(rolls, key=len)


def _kind_of(query):
    return " ".join([query.split()[0], *re.findall(r"sheets_(\w+)", query)[:1]])
