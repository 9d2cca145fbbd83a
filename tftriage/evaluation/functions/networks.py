"""The `cidr` family."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from tftriage.evaluation.functions.signature import scalar, string_list, whole
from tftriage.values.numbers import Number
from tftriage.values.types import BOOL, NUMBER, STRING, list_of
from tftriage.values.value import Elements, Invalid, NotComputed

if TYPE_CHECKING:
    from ipaddress import IPv4Network, IPv6Network

_PREFIX = re.compile("([0-9a-fA-F:.]+)/([0-9]+)")
_LEADING_ZEROS = re.compile(r"\b0+(?=[0-9])")
_MOST_NEW_BITS = 32


def _network(prefix: str) -> IPv4Network | IPv6Network:
    from ipaddress import IPv6Network, ip_network

    if not _PREFIX.fullmatch(prefix):
        raise Invalid
    try:
        network = ip_network(_LEADING_ZEROS.sub("", prefix), strict=False)  # the engine reads `010` as ten
    except ValueError:
        raise Invalid from None
    if isinstance(network, IPv6Network) and network.network_address.ipv4_mapped:
        raise NotComputed  # the engine treats it as IPv4 in some places and as IPv6 in others
    return network


def _cidrhost(prefix: str, number: Number) -> str:
    network = _network(prefix)
    if not isinstance(number, int) or not -network.num_addresses <= number < network.num_addresses:
        raise Invalid
    return str(network[number])


def _cidrnetmask(prefix: str) -> str:
    network = _network(prefix)
    if network.version != 4:
        raise Invalid
    return str(network.netmask)


def _cidrsubnet(prefix: str, new_bits: Number, number: Number) -> str:
    network, bits = _network(prefix), whole(new_bits)
    length = network.prefixlen + bits
    if not isinstance(number, int) or length > network.max_prefixlen:
        raise Invalid
    if bits < 0 or number < 0 or bits >= 63:
        raise NotComputed  # the engine does not check for these
    if number >= 2**bits:
        raise Invalid
    return f"{network[number << (network.max_prefixlen - length)]}/{length}"


def _cidrsubnets(prefix: str, *new_bits: Number) -> Elements:
    network = _network(prefix)
    if new_bits and int(network.network_address) == 0:
        raise NotComputed  # the engine looks for the subnet before this one, and wraps around
    subnets, free = [], 0
    for bits in map(whole, new_bits):
        length = network.prefixlen + bits
        if not 1 <= bits <= _MOST_NEW_BITS or length > network.max_prefixlen:
            raise Invalid
        size = 2 ** (network.max_prefixlen - length)
        start = free + -free % size  # rounded up to a multiple of the size
        free = start + size
        if free > network.num_addresses:
            raise Invalid
        subnets.append(f"{network[start]}/{length}")
    return string_list(subnets)


def _cidrcontains(prefix: str, inner: str) -> bool:
    if "/" not in inner:
        inner += "/128" if ":" in inner else "/32"
    network, other = _network(prefix), _network(inner)
    if network.version != other.version:
        raise Invalid
    return other.network_address in network and other.broadcast_address in network


FUNCTIONS = {
    "cidrcontains": scalar(_cidrcontains, STRING, STRING, returns=BOOL, not_null=False),
    "cidrhost": scalar(_cidrhost, STRING, NUMBER),
    "cidrnetmask": scalar(_cidrnetmask, STRING),
    "cidrsubnet": scalar(_cidrsubnet, STRING, NUMBER, NUMBER),
    "cidrsubnets": scalar(_cidrsubnets, STRING, rest=NUMBER, returns=list_of(STRING)),
}
