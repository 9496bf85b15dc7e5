"""Links that are sent to other people."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


@dataclass(frozen=True)
class SharedLink:
    url: str

    @property
    def is_local(self) -> bool:
        host = urlsplit(self.url).hostname or ""
        try:
            return ip_address(host).is_loopback or ip_address(host).is_unspecified
        except ValueError:
            return host == "localhost" or host.endswith(".localhost")


def site_address(request: HttpRequest) -> str:
    return settings.SITE_URL or request.build_absolute_uri("/").removesuffix("/")


def shared_link(request: HttpRequest, path: str) -> SharedLink:
    return SharedLink(site_address(request) + path)
