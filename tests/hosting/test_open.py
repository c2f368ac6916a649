import os
import pty
import signal
import socket
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.hosting.hosts import host_of, link_in, opened
from tests.hosting.machines import Server, eventually, free_port


def test_open_starts_the_server_then_finds_it_whatever_its_port(machine, tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> {tmp_path}/visits\n')
    browser.chmod(0o700)
    (tmp_path / "visits").touch()
    machine.env["BROWSER"] = str(browser)

    server = opened(machine, "--port", "0")
    link = link_in(server.output)
    assert link.startswith(f"{server.url}/")
    assert "Page de l’hôte" in host_of(server.output).get("/host/").text
    eventually((tmp_path / "visits").read_text)
    assert link_in(machine.run("open", "--no-browser", "--port", free_port())) == link
    assert link_in(machine.run("open")) == link
    assert (tmp_path / "visits").read_text().split() == [link, link]

    secret = link.rpartition("/")[2]
    machine.run("backup", tmp_path / "backup")
    assert secret.encode() not in (tmp_path / "backup").read_bytes()
    assert (machine.data / "host-key").stat().st_mode & 0o077 == 0


@pytest.mark.slow
def test_a_service_logs_no_link_and_a_killed_server_is_not_found(machine):
    server = machine.serve()
    said = machine.run("open", "--no-browser")
    host_of(said)
    assert link_in(said).rpartition("/")[2] not in server.output

    server.stop(signal.SIGKILL)
    with socket.create_server(("127.0.0.1", server.port)):
        refusal = machine.refusal("open", "--no-browser", "--port", server.port)
    assert f"Port {server.port} is already in use" in refusal
    assert "tablee open --port" in refusal


@pytest.mark.slow
def test_serve_prints_the_link_in_a_terminal(machine):
    machine.prepare()
    screen, terminal = pty.openpty()
    command = [*machine.command, "serve", "--port", "0"]
    with subprocess.Popen(command, env=machine.env, cwd=machine.cwd, stdout=terminal) as server:
        os.close(terminal)
        try:
            said = b""
            while b"Ctrl-C" not in said:
                said += os.read(screen, 4096)
            host_of(said.decode())
        finally:
            server.kill()
            os.close(screen)


@pytest.mark.slow
def test_two_opens_at_once_make_one_server(machine):
    both = [Server(machine, [*machine.command, "open", "--no-browser", "--port", "0"]) for _ in range(2)]
    eventually(lambda: all("Host:" in each.output for each in both))
    assert link_in(both[0].output) == link_in(both[1].output)
    eventually(lambda: {each.process.poll() for each in both} == {0, None})


def test_open_starts_no_server_beside_one_of_an_older_release(machine):
    machine.data.mkdir()
    with closing(sqlite3.connect(machine.data / "serving.lock")) as lock:
        lock.execute("BEGIN")
        lock.execute("SELECT * FROM sqlite_master").fetchall()
        assert "older Tablée" in machine.refusal("open", "--no-browser", "--port", "0")
