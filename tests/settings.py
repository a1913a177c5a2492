"""The real settings, pointed at a scratch data folder before they are read.

KEYMARK_TEST_DATABASE_URL runs the tests on PostgreSQL.
"""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="keymark-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)

for _name in ("DATABASE_URL", "KEYMARK_SECRET_KEY", "KEYMARK_HOSTS"):
    os.environ.pop(_name, None)
os.environ["KEYMARK_DATA"] = _scratch
if _url := os.environ.get("KEYMARK_TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = _url

from viewer.settings import *  # noqa: E402, F403
from viewer.settings import DATABASES  # noqa: E402

# Commands that tests start as processes get a SQLite database of their own.
if not os.environ.pop("DATABASE_URL", None):
    # A file, as in real use: threads cannot safely share a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": f"{_scratch}/test.sqlite3"}
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
