from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.db.models import F
from django.test import Client

from viewer.models import LoginAttempt

NAME, PASSWORD = "zoë光", "a long password"


@pytest.fixture(autouse=True)
def account(db):
    return User.objects.create_user(NAME, password=PASSWORD)


def log_in(client, password=PASSWORD, name=NAME):
    return client.post("/login/", {"username": name, "password": password})


def fail(times, client=None, name=NAME):
    return [log_in(client or Client(), "wrong", name).status_code for _ in range(times)]


def let_pass(seconds):
    LoginAttempt.objects.update(made=F("made") - timedelta(seconds=seconds))


def test_after_ten_failures_even_the_right_password_is_refused(client):
    assert fail(5) + fail(7, name="nobody") == [200] * 10 + [429] * 2
    response = log_in(client)
    assert (response.status_code, response["Retry-After"]) == (429, "60")
    assert "Too many failed logins" in response.text
    assert client.get("/").status_code == 302


def test_refused_tries_do_not_prolong_the_wait(client):
    fail(10)
    let_pass(30)
    assert fail(12) == [429] * 12
    let_pass(31)
    assert log_in(client).status_code == 302
    assert not LoginAttempt.objects.exists()


def test_successes_are_not_counted_and_do_not_forgive_failures():
    fail(9)
    assert [log_in(Client()).status_code for _ in range(3)] == [302] * 3
    assert fail(2) == [200, 429]


def test_failures_shut_out_neither_another_address_nor_the_owners_browser(client):
    log_in(client)
    client.post("/logout/")
    assert fail(11)[-1] == 429
    assert log_in(client).status_code == 302
    assert log_in(Client(REMOTE_ADDR="192.0.2.1")).status_code == 302


def test_a_known_browser_has_its_own_limit_for_its_own_account_only(client):
    log_in(client)
    fail(10)
    assert fail(1, client, name="ada") == [429]
    assert fail(11, client) == [200] * 10 + [429]
