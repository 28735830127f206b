"""This computer's addresses on its networks. They are read from the system, so no packet is sent."""

from __future__ import annotations

import ctypes
import socket
import sys
from collections.abc import Iterable, Iterator
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import NamedTuple

# Containers, virtual machines and VPNs, which a room can seldom reach.
_VIRTUAL = ("br", "docker", "podman", "tailscale", "tap", "tun", "utun", "vbox", "veth", "virbr", "vmnet", "wg", "zt")
_UP_AND_RUNNING = 0x41


class Interface(NamedTuple):
    name: str
    address: IPv4Address | IPv6Address


def for_a_room(found: Iterable[Interface], version: int) -> list[Interface]:
    """Those of one IP version that another device could type, the likeliest first."""

    def is_typable(address: IPv4Address | IPv6Address) -> bool:
        # A link-local IPv6 address needs a zone, and browsers take none.
        return address.version == version and not (address.is_loopback or (version == 6 and address.is_link_local))

    usable = dict.fromkeys(each for each in found if is_typable(each.address))
    return sorted(usable, key=lambda each: (each.name.startswith(_VIRTUAL), each.address.is_link_local))


class _Entry(ctypes.Structure):
    """The start of C's `struct ifaddrs`."""

    _fields_ = (
        ("next", ctypes.c_void_p),
        ("name", ctypes.c_char_p),
        ("flags", ctypes.c_uint),
        ("address", ctypes.c_void_p),
    )


def connected() -> Iterator[Interface]:
    if sys.platform == "win32":
        # There, an empty name stands for all of the computer's own addresses.
        yield from (Interface("", ip_address(found[4][0])) for found in socket.getaddrinfo("", None))
        return
    system, first = ctypes.CDLL(None), ctypes.c_void_p()
    if system.getifaddrs(ctypes.byref(first)):
        return
    try:
        pointer = first.value
        while pointer:
            entry = _Entry.from_address(pointer)
            if entry.address and entry.flags & _UP_AND_RUNNING == _UP_AND_RUNNING and (found := _ip(entry.address)):
                yield Interface(entry.name.decode(errors="replace"), found)
            pointer = entry.next
    finally:
        system.freeifaddrs(first)


def _ip(sockaddr: int) -> IPv4Address | IPv6Address | None:
    head = ctypes.string_at(sockaddr, 2)
    # The BSDs and macOS put a length before the family.
    family = int.from_bytes(head, sys.byteorder) if sys.platform == "linux" else head[1]
    if family == socket.AF_INET:
        return IPv4Address(ctypes.string_at(sockaddr + 4, 4))
    return IPv6Address(ctypes.string_at(sockaddr + 8, 16)) if family == socket.AF_INET6 else None
