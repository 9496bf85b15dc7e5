from datetime import timedelta

import jwt
from django.test import Client
from django.utils import timezone

from quizsite.lms.lti.tool import PLATFORM, TOOL, Tool
from quizsite.lms.models import Platform
from tests.support.lms import Visitor, field


def key_ids():
    return [key["kid"] for key in Client().get("/lti/jwks/").json()["keys"]]


def register(lms, owner):
    url = lms.registration_url(field(owner.post("/lti/", {"link": ""}).text, "shared-link"))
    return url, Client().get(url)


def test_a_new_site_has_a_public_key_and_keeps_it(db):
    [key] = Client().get("/lti/jwks/").json()["keys"]
    assert {name: key[name] for name in key.keys() - {"n", "kid"}} == {
        "kty": "RSA",
        "e": "AQAB",
        "alg": "RS256",
        "use": "sig",
    }
    assert key_ids() == [key["kid"]]


def test_after_a_rotation_the_new_key_signs_and_the_old_is_published_for_a_week(lms, owner, monkeypatch):
    [old] = key_ids()
    owner.post("/lti/", {"rotate": ""})
    new, kept = key_ids()
    page = Visitor(lms, "tess", "Instructor").choose({"cancel": ""})
    assert (jwt.get_unverified_header(field(page.text, "JWT"))["kid"], kept) == (new, old)
    later = timezone.now() + timedelta(days=8)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert key_ids() == [new]
    owner.post("/lti/", {"rotate": ""})
    owner.post("/lti/", {"withdraw": ""})
    assert len(key_ids()) == 1


def test_a_registration_link_survives_a_failure_and_works_once(unregistered, owner):
    unregistered.failing["register"] = (401, "token_already_used")
    url, failed = register(unregistered, owner)
    assert "401. token_already_used" in failed.text
    unregistered.failing.clear()
    assert [Client().get(url).status_code for _time in range(2)] == [200, 404]
    platform = Platform.objects.get()
    assert (platform.client_id, platform.deployments, platform.is_active) == ("client-1", ["1"], True)


def test_an_lms_that_names_another_issuer_waits_for_the_owner(unregistered, owner):
    unregistered.described = {"issuer": "https://canvas.example"}
    assert "has to check them" in register(unregistered, owner)[1].text
    assert not Platform.objects.get().is_active


def test_a_registration_cannot_change_the_keys_of_one_that_is_there(lms, owner):
    lms.described = {"jwks_uri": f"{lms.url}/other-keys"}
    assert "registered already" in register(lms, owner)[1].text
    assert Platform.objects.get().keys_url == f"{lms.url}/keys"


def test_canvas_is_asked_only_for_placements_that_it_offers():
    offered = ["assignment_selection", "editor_button", "https://canvas.instructure.com/lti/link_selection"]
    configuration = {
        PLATFORM: {"messages_supported": [{"type": "LtiDeepLinkingRequest", "placements": offered}]}
    }
    tool = Tool("https://quiz.example:8443").registration(configuration)[TOOL]
    assert [each.get("placements") for each in tool["messages"]] == [offered[::2], None]
    assert tool["domain"] == "quiz.example:8443"


def test_an_lms_is_set_up_by_hand(lms, owner):
    owner.post(f"/lti/platforms/{Platform.objects.get().pk}/", {"remove": ""})
    form = {
        "name": "School",
        "issuer": lms.url,
        "client_id": "client-1",
        "deployment_ids": "5, 1",
        "is_active": "on",
    }
    form |= {"keys_url": f"{lms.url}/keys", "token_url": f"{lms.url}/token", "login_url": f"{lms.url}/auth"}
    assert "whole address" in owner.post("/lti/platforms/new/", form | {"keys_url": "keys"}).text
    page = owner.post("/lti/platforms/new/", form).text
    assert field(page, "login-url") == "http://localhost/lti/login/"
    assert "already exists" in owner.post("/lti/platforms/new/", form).text
    assert Visitor(lms, "ann").launch().status_code == 200
    assert (
        "Turn it off instead"
        in owner.post(f"/lti/platforms/{Platform.objects.get().pk}/", {"remove": ""}).text
    )
