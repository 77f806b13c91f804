"""links.md: discovery, frames, the greeting, TLS and the door, from the dialler's side."""

import hmac
import queue
import socket
import ssl
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from spake2 import SPAKE2_A
from zeroconf import InterfaceChoice, IPVersion, ServiceBrowser, Zeroconf

from . import wire
from .wire import Broken, Map, Shape

Address = tuple[str, int]

SERVICE = "_lanplay._tcp.local."
VERSION = 1
SILENCE = 4.0
SEARCH = 20.0


class Link:
    def __init__(self, address: Address) -> None:
        self.socket = socket.create_connection(address, SILENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._buffer = b""
        self._heard = time.monotonic()

    def send(self, frame: Map) -> None:
        body = wire.pack(frame)
        self.socket.settimeout(SILENCE)
        self.socket.sendall(len(body).to_bytes(4, "big") + body)

    def _fill(self, size: int, wait: float) -> None:
        """Never reads past the frame, since what follows may belong to TLS."""
        self.socket.settimeout(wait)
        while len(self._buffer) < size:
            if not (data := self.socket.recv(size - len(self._buffer))):
                raise ConnectionError("the host closed the link")
            self._buffer += data

    def read(self, shape: Shape, wait: float = SILENCE) -> Map:
        self._fill(4, wait)
        size = int.from_bytes(self._buffer[:4], "big")
        if size > 65_536:
            raise Broken("the host sent too long a frame")
        self._fill(4 + size, wait)
        body, self._buffer, self._heard = self._buffer[4:], b"", time.monotonic()
        return dict(wire.unpack(body, shape))

    def poll(self, wait: float) -> Map | None:
        try:
            return self.read(wire.message, wait)
        except TimeoutError:
            if time.monotonic() - self._heard > SILENCE:
                raise ConnectionError("the host fell silent") from None
            return None

    def close(self) -> None:
        """Closing with bytes unread would reset the link, and might lose the last frame sent."""
        with self.socket, suppress(OSError):
            self.socket.shutdown(socket.SHUT_WR)
            self.socket.settimeout(1)
            deadline = time.monotonic() + 1
            while self.socket.recv(65_536) and time.monotonic() < deadline:
                pass

    def greet(self, certificate: bytes | None) -> Map:
        self.send({"lanplay": VERSION, "oldest": VERSION, "certificate": certificate})
        welcome = self.read(wire.such(dict))
        versions = wire.VERSIONS(welcome)
        if versions["oldest"] > VERSION:
            raise Broken("this client must update: the host's protocol is newer")
        if versions["lanplay"] < VERSION:
            raise Broken("the host must update: its protocol is older")
        return dict(wire.WELCOME(welcome))

    def enter(self, private: Ed25519PrivateKey, code: str | None, wanted: bytes | None) -> bytes:
        """Goes through the greeting, TLS and the door, and gives the host's key."""
        certificate = certify(private)
        welcome = self.greet(certificate.public_bytes(Encoding.DER))
        context = tls_context(private, certificate, welcome["certificate"])
        self.socket = secure = context.wrap_socket(self.socket)
        key = x509.load_der_x509_certificate(secure.getpeercert(True) or b"").public_key()
        expected = wanted or welcome["key"]
        if not isinstance(key, Ed25519PublicKey) or key.public_bytes_raw() != expected:
            raise Broken("the host is not who it was said to be")
        door = self.read(wire.record(door=wire.TEXT))["door"]
        if door == "code" and code is not None:
            self._prove(SPAKE2_A(code.encode(), idA=wire.public(private), idB=expected))
        elif door == "code":
            raise Broken("the table is private: give its --code")
        elif door != "open":
            raise Broken("too many wrong codes: wait a minute")
        elif code is not None:
            raise Broken("the table asks for no code, so it may be an impostor's")
        return key.public_bytes_raw()

    def _prove(self, spake: SPAKE2_A) -> None:
        self.send({"spake": spake.start()})
        reply = self.read(wire.record(spake=wire.sized(bytes, 33, 33), confirm=wire.BIN32))
        try:
            shared = spake.finish(reply["spake"])
        except Exception as error:  # spake2's errors share no base class
            raise Broken("the host's SPAKE2 message is not valid") from error
        if not hmac.compare_digest(reply["confirm"], confirmation(shared, "listener")):
            raise Broken("the code is wrong")
        self.send({"confirm": confirmation(shared, "dialler")})


def confirmation(shared: bytes, side: str) -> bytes:
    return hmac.digest(shared, f"lanplay {side}".encode(), "sha256")


def certify(private: Ed25519PrivateKey) -> x509.Certificate:
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, wire.public(private).hex())])
    start, end = datetime(1970, 1, 1, tzinfo=UTC), datetime(9999, 12, 31, tzinfo=UTC)
    builder = x509.CertificateBuilder(name, name, private.public_key(), 1, start, end)
    return builder.sign(private, None)


def tls_context(private: Ed25519PrivateKey, own: x509.Certificate, shown: bytes) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.load_verify_locations(cadata=shown)
    with tempfile.TemporaryDirectory() as folder:  # ssl loads a key only from a file
        path = Path(folder, "node.pem")
        key = private.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        path.write_bytes(key + own.public_bytes(Encoding.PEM))
        context.load_cert_chain(path)
    return context


def lobby_key(address: Address) -> bytes | None:
    """The key of the host that answers there, if its lobby is open."""
    with suppress(OSError, Broken):
        link = Link(address)
        with link.socket:
            welcome = link.greet(None)
        if welcome["card"] and not welcome["card"]["playing"]:
            return bytes(welcome["key"])
    return None


def find(table: str, interfaces: list[str]) -> tuple[Address, bytes]:
    """The address and key of the table's host. With no interfaces given, it asks on all."""
    names: queue.Queue[str] = queue.Queue()
    deadline = time.monotonic() + SEARCH
    with (
        Zeroconf(interfaces or InterfaceChoice.All, ip_version=IPVersion.V4Only) as zeroconf,
        ServiceBrowser(zeroconf, SERVICE, handlers=[lambda name, **_: names.put(name)]),
        ThreadPoolExecutor(16) as pool,
        suppress(queue.Empty),
    ):
        while (left := deadline - time.monotonic()) > 0:
            info = zeroconf.get_service_info(SERVICE, names.get(timeout=left))
            if not info or not info.port or info.properties.get(b"name") != table.encode():
                continue
            addresses = [(ip, info.port) for ip in info.parsed_addresses(IPVersion.V4Only)]
            for address, key in zip(addresses, pool.map(lobby_key, addresses), strict=True):
                if key and key.hex().encode() == info.properties.get(b"key"):
                    return address, key
    raise Broken(f"found no open table called {table!r}")
