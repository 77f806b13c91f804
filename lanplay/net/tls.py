"""TLS between two self-signed keys.

The standard library cannot accept a client certificate that it has never seen. So the two ends
swap certificates in the clear, and each builds a context that trusts the other's and nothing else.
"""

import ssl
from datetime import UTC, datetime
from pathlib import Path

import trio
from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from lanplay.net.frames import Frames
from lanplay.table.wire.codec import BadMessage


class Credentials:
    """A node's key as TLS wants it."""

    def __init__(self, private: bytes) -> None:
        key = Ed25519PrivateKey.from_private_bytes(private)
        self.public = key.public_key().public_bytes_raw()
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, self.public.hex())])
        # Valid for all time, since the clocks in a house need not agree.
        start, end = datetime(1970, 1, 1, tzinfo=UTC), datetime(9999, 12, 31, tzinfo=UTC)
        builder = x509.CertificateBuilder(name, name, key.public_key(), 1, start, end)
        certificate = builder.sign(key, None)
        self.certificate = certificate.public_bytes(Encoding.DER)
        self.pem = key.private_bytes(
            Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()
        ) + certificate.public_bytes(Encoding.PEM)


async def secure(clear: Frames, pem: Path, theirs: bytes, server: bool) -> tuple[Frames, bytes]:
    """The encrypted stream, and the key that the other end has proved it holds."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER if server else ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_REQUIRED
    if server:
        context.num_tickets = 0
    context.load_cert_chain(pem)
    try:
        context.load_verify_locations(cadata=theirs)
    except (ssl.SSLError, ValueError):
        raise BadMessage("a certificate cannot be read") from None
    stream = trio.SSLStream(clear.hand_over(), context, server_side=server, https_compatible=True)
    await stream.do_handshake()
    # Not from `theirs`, which could be an authority that has signed some other key.
    return Frames(stream), _key_in(stream.getpeercert(binary_form=True) or b"")


def _key_in(certificate: bytes) -> bytes:
    try:
        key = x509.load_der_x509_certificate(certificate).public_key()
    except (ValueError, UnsupportedAlgorithm, x509.InvalidVersion):
        raise BadMessage("a certificate cannot be read") from None
    if not isinstance(key, Ed25519PublicKey):
        raise BadMessage("a certificate's key is not Ed25519")
    return key.public_bytes_raw()
