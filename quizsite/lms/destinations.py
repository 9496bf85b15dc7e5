"""Which addresses the site may connect to when a user has chosen the destination."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

Address = IPv4Address | IPv6Address

_TRANSLATED = ip_network("64:ff9b::/96")


def is_allowed(host: str, address: str, allowed: Iterable[str], *, is_trusted: bool = False) -> bool:
    """`allowed` has the operator's host names, addresses and networks.

    A trusted host may be on a private network or on this machine. A link-local address, where clouds keep
    their credentials, always has to be listed.
    """
    target = _unwrapped(ip_address(address))
    if any(_covers(entry, host, target) for entry in allowed):
        return True
    if target.is_link_local or target.is_multicast or target.is_unspecified:
        return False
    is_site_local = isinstance(target, IPv6Address) and target.is_site_local
    return is_trusted or (target.is_global and not target.is_reserved and not is_site_local)


def _unwrapped(address: Address) -> Address:
    """Several kinds of IPv6 address lead to an IPv4 one."""
    if isinstance(address, IPv4Address):
        return address
    if address in _TRANSLATED:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address


def _covers(entry: str, host: str, address: Address) -> bool:
    try:
        return address in ip_network(entry, strict=False)
    except ValueError:
        return entry.lower().rstrip(".") == host.lower().rstrip(".")
