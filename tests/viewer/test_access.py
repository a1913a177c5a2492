import re
import stat
from io import StringIO
from uuid import uuid4

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver

from extraction.errors import KeymarkError
from viewer.environment import database, secret_key
from viewer.models import Collection
from viewer.server import other_hosts

pytestmark = pytest.mark.django_db

QUESTION = {"data": {"text": "Lava cools."}, "content_type": "application/json"}


@pytest.fixture
def account():
    return User.objects.create_user("ada", password="a long password")


@pytest.fixture
def addresses(make_collection, course):
    """Every URL pattern, filled in with rows that exist."""
    collection = make_collection(course, methods=["textrank"])
    rows = {
        "collections": collection,
        "objects": collection.learning_objects.first(),
        "documents": collection.documents.last(),
        "imports": collection.imports.get(),
    }
    words = {"what": "keywords", "format_id": "csv"}

    def address(route):
        def value(match):
            if match[2] == "pk":
                return str(rows[route.split("/")[0]].pk)
            return str(uuid4()) if match[1] == "uuid" else words.get(match[2], "1")

        return "/" + re.sub(r"<(?:(\w+):)?(\w+)>", value, route)

    found = [
        address(str(pattern.pattern))
        for area in get_resolver().url_patterns
        for pattern in area.url_patterns
    ]
    assert len(found) > 30
    return found


def writes(queries):
    return [query["sql"] for query in queries if re.match("INSERT|UPDATE|DELETE", query["sql"])]


def test_with_an_account_no_address_answers_an_anonymous_request(addresses, account, client):
    addresses.remove("/login/")
    with CaptureQueriesContext(connection) as queries:
        for address in addresses:
            for send in (client.get, client.head, client.post):
                response = send(address)
                if address.startswith("/api/"):
                    assert response.status_code == 401
                else:
                    assert response.url.startswith("/login/?next="), address
                    assert response.content == b""
    assert not writes(queries)
    assert "course" not in client.get("/login/").text


def test_no_address_changes_anything_on_get_or_without_a_csrf_token(addresses, account):
    client = Client(enforce_csrf_checks=True)
    client.force_login(account)
    for address in addresses:
        with CaptureQueriesContext(connection) as queries:
            response = client.get(address)
            response.getvalue()
            assert not writes(queries), address
        assert response.status_code < 500
        assert "script-src 'self';" in response["Content-Security-Policy"]
        assert "unsafe" not in response["Content-Security-Policy"]
        if address != "/api/suggest":
            assert client.post(address).status_code == 403, address
    assert Collection.objects.exists()


def test_this_machine_needs_no_login_until_there_is_an_account(client):
    assert client.get("/").status_code == 200
    User.objects.create_user("ada", password="a long password")
    assert client.get("/").status_code == 302
    client.post("/login/", {"username": "ada", "password": "a long password"})
    assert client.get("/").status_code == 200


def test_another_machine_or_host_name_needs_a_login_even_with_no_account(client, settings):
    assert client.get("/", REMOTE_ADDR="192.0.2.7").status_code == 302
    settings.OTHER_HOSTS = ["keymark.example.org"]
    assert client.get("/").status_code == 302


@pytest.mark.parametrize(
    ("host", "names"),
    [("127.0.0.1", []), ("::1", []), ("0.0.0.0", ["*"]), ("192.0.2.7", ["192.0.2.7"])],
)
def test_listening_on_another_address_counts_as_another_host(host, names):
    assert other_hosts(host) == names


def test_an_unknown_host_name_is_refused(client):
    response = client.get("/", headers={"Host": "rebound.example.org"})
    assert response.status_code == 400
    assert "KEYMARK_HOSTS" in response.text


def test_a_new_database_is_private(tmp_path):
    assert stat.S_IMODE(database(tmp_path)["NAME"].stat().st_mode) == 0o600


def test_htmx_is_sent_to_the_login_page_as_a_whole(account, client):
    assert client.get("/", headers={"HX-Request": "true"})["HX-Redirect"] == "/login/"


def test_only_an_active_accounts_latest_token_opens_the_api(account):
    def new_token():
        call_command("create_token", "ada", stdout=(output := StringIO()))
        return output.getvalue().strip()

    def ask(token):
        client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})
        return client.post("/api/suggest", **QUESTION)

    old, new = new_token(), new_token()
    assert ask(new).json()["keywords"]
    assert (ask(old).status_code, list(ask(old).json())) == (401, ["error"])
    User.objects.update(is_active=False)
    assert ask(new).status_code == 401


def test_the_secret_key_is_generated_once_and_private(tmp_path, monkeypatch):
    key = secret_key(tmp_path)
    assert len(key) >= 50
    assert secret_key(tmp_path) == key
    assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600
    monkeypatch.setenv("KEYMARK_SECRET_KEY", "shared")
    assert secret_key(tmp_path) == "shared"


@pytest.mark.parametrize("url", ["nonsense", "mysql://host/name", "postgres://ada:secret@host:x/"])
def test_an_unusable_database_url_is_explained_without_its_password(url, tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(KeymarkError, match="must look like") as refusal:
        database(tmp_path)
    assert "secret" not in str(refusal.value)
