"""The commands as real processes: starting, stopping, dying and sharing a database."""

import signal
import subprocess
import time
from contextlib import nullcontext
from importlib.util import find_spec
from urllib.request import urlopen

import pytest

from benchmarks import postgres
from benchmarks.hosts import children_of, kill_and_count_orphans, scratch_host

# Loaded by every Python process that finds it on its path.
SABOTAGE = """
import os, pathlib, signal, time
from extraction.analysis import Analysis

keywords = Analysis.keywords

def sabotaged(self, method, top=None):
    if "narrow vent" in self.document.text:
        {action}
    return keywords(self, method, top)

Analysis.keywords = sabotaged
"""

PRINT_SCHEMA = """
from django.db import connection
tables, cursor = connection.introspection, connection.cursor()
for table in tables.table_names():
    for column in tables.get_table_description(cursor, table):
        print(table, column.name, column.type_code, column.null_ok, column.default)
    for rule in tables.get_constraints(cursor, table).values():
        print(table, rule)
"""


@pytest.fixture
def host():
    with scratch_host() as host:
        yield host


def sabotage(host, action, pytestconfig):
    (host.folder / "sitecustomize.py").write_text(SABOTAGE.format(action=action))
    host.environment["PYTHONPATH"] = f"{host.folder}:{pytestconfig.rootpath}"


def test_serve_starts_with_the_sample_extracted_and_ctrl_c_stops_everything(host):
    server, address = host.serve("--processes", 1)
    assert host.settles(0)
    with urlopen(address) as response:
        assert "Early United States History" in response.read().decode()

    assert host.start("serve", "--port", address.rpartition(":")[2]).wait() == 1
    assert "Cannot listen on 127.0.0.1" in host.log

    children = children_of(server)
    assert len(children) == 2
    server.send_signal(signal.SIGINT)
    assert server.wait() == 0
    assert not any(child.is_running() for child in children)
    assert "Traceback" not in host.log


def test_work_that_was_killed_is_taken_over_and_gives_the_same_results(
    host, write_course, course, pytestconfig
):
    folder = write_course(course)
    # Both find no database, and must not both create it.
    imports = [host.start("import_objects", folder, "--collection", name) for name in "ab"]
    assert [process.wait() for process in imports] == [0, 0]
    host.run("extract", "--collection", "a", "--processes", 1)

    hanging = host.folder / "hanging"
    sabotage(host, f"pathlib.Path({str(hanging)!r}).touch(); time.sleep(600)", pytestconfig)
    worker = host.start("worker", "--processes", 1)
    while not hanging.exists():
        assert worker.poll() is None, host.log
        time.sleep(0.05)
    assert kill_and_count_orphans(worker) == 0

    del host.environment["PYTHONPATH"]
    host.run("extract", "--processes", 1)
    exported = [host.run("export", "keywords", "--collection", name) for name in "ab"]
    assert exported[0] == exported[1]
    assert "magma chamber" in exported[0]


def test_a_document_that_kills_its_worker_is_given_up_on(host, write_course, course, pytestconfig):
    host.run("import_objects", write_course(course))
    sabotage(host, "os.kill(os.getpid(), signal.SIGKILL)", pytestconfig)
    assert host.start("extract").wait() == 1
    failed = [line for line in host.log.splitlines() if "stopped 4 times" in line]
    assert [line.split(": ")[1] for line in failed] == ["volcanoes", "volcanoes/1-magma.html"]


def test_hosts_share_postgresql_but_no_disk_and_one_that_differs_is_refused(
    require, write_course, course
):
    require(postgres.programs_folder() and find_spec("psycopg"), "needs PostgreSQL and psycopg")
    with postgres.cluster() as url:
        shared = {"DATABASE_URL": url, "KEYMARK_SECRET_KEY": "the shared key"}
        with scratch_host(**shared) as first, scratch_host(**shared) as second:
            second.start("worker", "--processes", 1)
            first.run("import_objects", write_course(course))
            assert first.settles(120)
            assert "magma chamber" in first.run("export", "keywords", "--collection", "course")
            second.stop()

            second.environment["KEYMARK_SECRET_KEY"] = "another key"
            assert second.start("worker").wait() == 1
            assert "This secret key is not the one" in second.log

            change = (
                "from viewer.models import *; Installation.objects.update(index_fingerprint='x')"
            )
            first.run("shell", "--no-imports", "--command", change)
            assert first.start("worker").wait() == 1
            assert "This host's Wikipedia index" in first.log
            first.run("extract", "--adopt")


@pytest.mark.parametrize("on_postgresql", [False, True])
def test_a_new_database_equals_one_that_went_through_every_migration(require, on_postgresql):
    if on_postgresql:
        require(postgres.programs_folder() and find_spec("psycopg"), "needs PostgreSQL and psycopg")

    def schema_after(*command):
        with (
            postgres.cluster() if on_postgresql else nullcontext("") as url,
            scratch_host(DATABASE_URL=url, KEYMARK_SECRET_KEY="a key") as host,
        ):
            host.run(*command)
            host.run("migrate", "--check")
            return set(host.run("shell", "--no-imports", "--command", PRINT_SCHEMA).splitlines())

    created = schema_after("extract")
    assert any(line.startswith("viewer_collection term_count ") for line in created)
    differing = {tuple(line.split()[:2]) for line in created ^ schema_after("migrate")}
    # Django's own migrations widen these ids, of tables that Keymark never fills.
    links = ("auth_group_permissions", "auth_user_groups", "auth_user_user_permissions")
    assert differing <= {(table, "id") for table in links}


def test_keywords_leaves_no_database_and_a_failure_is_one_message(host, tmp_path):
    (tmp_path / "page.txt").write_text("Lava cools into basalt columns.")
    assert "basalt" in host.run("keywords", tmp_path / "page.txt", "--method", "textrank")
    assert not (host.folder / "data").exists()

    process = host.start("extract", "--collection", "missing", output=subprocess.PIPE)
    assert (process.communicate()[0], process.returncode) == ("", 1)
    assert host.log == "Error: There is no collection “missing”. Nothing has been imported yet.\n"


def test_a_first_import_unpacks_the_index_and_leaves_a_damaged_one_to_extraction(host):
    page = host.folder / "lava.html"
    page.write_text("<p>Lava cools into basalt.</p>")
    host.run("import_objects", page)
    assert len(list((host.folder / "data").glob("wikipedia-*.cache"))) == 1

    (host.folder / "data" / "wikipedia.index").write_text("damaged")
    host.run("import_objects", page)
    assert host.log == ""
    assert host.start("extract").wait() == 1
    assert "wikipedia.index cannot be used" in host.log
