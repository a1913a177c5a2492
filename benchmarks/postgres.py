"""A throwaway PostgreSQL cluster, reached through a socket in its own folder.

`python -m benchmarks.postgres COMMAND...` runs a command with KEYMARK_TEST_DATABASE_URL set to one.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote


def programs_folder() -> Path | None:
    """Where `initdb` is. Debian keeps it off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    found = shutil.which("initdb") or next(iter(debian), None)
    return Path(found).resolve().parent if found else None


@contextmanager
def cluster() -> Iterator[str]:
    """Gives the URL of its one, empty database."""
    programs = programs_folder()
    if programs is None:
        sys.exit("PostgreSQL is not installed.")
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    with TemporaryDirectory(prefix="keymark-postgres-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(program: str, *arguments: str) -> None:
            command = [str(programs / program), "--pgdata=data", *arguments]
            subprocess.run(command, check=True, cwd=folder, user=user, stdout=subprocess.DEVNULL)

        run("initdb", "-U", "keymark", "--auth=trust", "-E", "UTF8", "--no-locale", "--no-sync")
        options = f"-c listen_addresses= -c unix_socket_directories={folder}"
        run("pg_ctl", "start", "--wait", "--log=log", "-o", options)
        try:
            yield f"postgres://keymark@{quote(folder, safe='')}/postgres"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


if __name__ == "__main__":
    with cluster() as url:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"KEYMARK_TEST_DATABASE_URL": url})
    sys.exit(status)
