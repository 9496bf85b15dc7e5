import re
import stat
import tomllib
from ipaddress import ip_address, ip_network

import pytest

from tests.deployment.compose import Stack, resolved_config
from tests.support.site import ROOT

LASTING = {"web", "worker", "beat", "postgres", "redis"}


@pytest.fixture(scope="module")
def services():
    return resolved_config()["services"]


@pytest.fixture(scope="module")
def with_https():
    return resolved_config(COMPOSE_PROFILES="https", QUIZSITE_URL="https://quiz.example.org")


def test_the_file_needs_no_settings_and_the_proxy_is_optional(services, with_https):
    assert set(services) == LASTING | {"password"}
    assert set(with_https["services"]) == set(services) | {"proxy"}


@pytest.mark.parametrize("name", sorted(LASTING | {"proxy"}))
def test_a_service_is_checked_is_restarted_and_keeps_its_data(with_https, name):
    service = with_https["services"][name]
    assert service["healthcheck"]["test"]
    assert service["restart"] == "unless-stopped"
    assert any(volume["type"] == "volume" and not volume.get("read_only") for volume in service["volumes"])


def test_only_web_is_published_and_only_on_loopback(services):
    published = {name: service["ports"] for name, service in services.items() if "ports" in service}
    assert list(published) == ["web"]
    assert [(port["host_ip"], port["published"]) for port in published["web"]] == [("127.0.0.1", "8000")]


def test_the_databases_are_on_a_closed_network_that_the_proxy_is_not_on(with_https):
    services = with_https["services"]
    for network in services["postgres"]["networks"] | services["redis"]["networks"]:
        assert with_https["networks"][network]["internal"]
        assert network not in services["proxy"]["networks"]


def test_links_follow_the_published_port():
    web = resolved_config(QUIZSITE_PORT="8123")["services"]["web"]
    assert (web["ports"][0]["published"], web["ports"][0]["target"]) == ("8123", 8000)
    assert web["environment"]["QUIZSITE_URL"] == "http://127.0.0.1:8123"


def test_web_trusts_the_proxy_alone_and_both_know_the_address(with_https):
    web, proxy = with_https["services"]["web"], with_https["services"]["proxy"]
    assert web["environment"]["QUIZSITE_URL"] == "https://quiz.example.org"
    assert proxy["environment"]["QUIZSITE_URL"] == "https://quiz.example.org"
    trusted = web["environment"]["QUIZSITE_PROXIES"]
    assert trusted == proxy["networks"]["front"]["ipv4_address"]
    [addresses] = with_https["networks"]["front"]["ipam"]["config"]
    assert ip_address(trusted) in ip_network(addresses["subnet"])
    assert ip_address(trusted) not in ip_network(addresses["ip_range"])


def test_each_installation_makes_its_own_private_password_once(tmp_path_factory):
    first, second = (Stack(tmp_path_factory.mktemp("stack")) for _ in range(2))
    password = first.make_password()
    assert len(password) >= 32
    assert first.make_password() == password != second.make_password()
    assert {stat.S_IMODE(file.stat().st_mode) for file in (first.folder / "secrets").iterdir()} == {0o600}


def test_the_example_lists_every_setting_and_sets_none():
    example = (ROOT / ".env.example").read_text()
    used = re.findall(r"\$\{(\w+)", (ROOT / "docker-compose.yml").read_text())
    assert set(re.findall(r"^#(\w+)=", example, re.MULTILINE)) == {*used, "COMPOSE_PROFILES"}
    assert all(line.startswith("#") for line in example.splitlines() if line)


def test_the_image_does_not_run_as_root(services):
    last_stage = (ROOT / "Dockerfile").read_text().rsplit("FROM ", 1)[1]
    assert int(re.findall(r"^USER (\d+)", last_stage, re.MULTILINE)[-1]) != 0
    assert not any("user" in service for service in services.values())


def test_the_image_is_sent_all_that_the_wheel_is_built_from():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = {*wheel["packages"], *wheel["force-include"], *project["project"]["license-files"]}
    sent = re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    assert set(sent) == needed | {project["project"]["readme"], "pyproject.toml", "requirements.lock"}
