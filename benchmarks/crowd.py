"""Twenty readers, an upload and a running extraction on one SQLite database."""

import random
import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from benchmarks.common import Table
from benchmarks.generated import write_course
from benchmarks.hosts import scratch_host

_READERS = 20
_OBJECTS_A_SECOND = 20  # more than can be extracted in the time
_BOUNDARY = "keymark-benchmark-boundary"


class _Answer(NamedTuple):
    status: int
    seconds: float


def crowd_table(seconds: int) -> Table:
    with scratch_host() as host:
        host.run("import_objects", write_course(host.folder / "read", 10))
        host.run("extract")
        host.run("import_objects", write_course(host.folder / "busy", _OBJECTS_A_SECOND * seconds))
        upload = write_course(host.folder / "upload", 40)
        archive = Path(shutil.make_archive(str(upload), "zip", upload))
        address = host.serve()[1].removeprefix("http://")

        alone = _read(address, 0, time.monotonic() + seconds / 6)
        deadline = time.monotonic() + seconds
        with ThreadPoolExecutor(_READERS) as pool:
            readers = [pool.submit(_read, address, seed, deadline) for seed in range(_READERS)]
            uploaded = _upload(address, archive)
            crowded = [answer for reader in readers for answer in reader.result()]
        was_busy = not host.settles(0)
        locked = host.log.count("database is locked")

    rows = [
        [
            name,
            len(answers),
            sum(answer.status != 200 for answer in answers),
            round(1000 * median(answer.seconds for answer in answers)),
            round(1000 * quantiles([answer.seconds for answer in answers], n=20)[-1]),
        ]
        for name, answers in (("One", alone), (f"{_READERS} and an upload", crowded))
    ]
    return Table(
        "Browsing during extraction",
        ["Readers", "Requests", "Not status 200", "Median ms", "95th percentile ms"],
        rows,
        f"The {_READERS} asked without a pause for {seconds} s. The upload was"
        f" {'imported' if uploaded else 'REFUSED'}, extraction was"
        f" {'still running' if was_busy else 'ALREADY OVER'} at the end, and the log says"
        f" “database is locked” {locked} times.",
    )


def _read(address: str, seed: int, deadline: float) -> list[_Answer]:
    chance = random.Random(seed)
    connection = HTTPConnection(address)
    answers = []
    while time.monotonic() < deadline:
        tab = chance.choice(["", "summary/", "keywords/", "anomalies/", "progress/"])
        paths = [
            "/",
            f"/collections/{chance.randint(1, 2)}/{tab}",
            f"/objects/{chance.randint(1, 20)}/",
            f"/documents/{chance.randint(1, 120)}/",
        ]
        start = time.perf_counter()
        connection.request("GET", chance.choice(paths))
        response = connection.getresponse()
        response.read()
        answers.append(_Answer(response.status, time.perf_counter() - start))
    connection.close()
    return answers


def _upload(address: str, archive: Path) -> bool:
    connection = HTTPConnection(address)
    connection.request("GET", "/upload/")
    form = connection.getresponse()
    form.read()
    token = re.findall(r"csrftoken=(\w+)", form.headers["Set-Cookie"])[0]
    part = f'Content-Disposition: form-data; name="files"; filename="{archive.name}"'
    body = f"--{_BOUNDARY}\r\n{part}\r\n\r\n".encode() + archive.read_bytes()
    headers = {
        "Content-Type": f"multipart/form-data; boundary={_BOUNDARY}",
        "Cookie": f"csrftoken={token}",
        "X-CSRFToken": token,
    }
    connection.request("POST", "/upload/", body + f"\r\n--{_BOUNDARY}--\r\n".encode(), headers)
    report = connection.getresponse().headers.get("Location", "")
    connection.close()
    return report.startswith("/imports/")
