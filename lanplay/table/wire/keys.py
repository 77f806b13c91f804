"""Hashes and Ed25519 signatures. Each names its purpose, so that none can stand for another."""

from hashlib import sha256

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey


def digest(purpose: str, *parts: bytes) -> bytes:
    return sha256(b"".join((b"lanplay ", purpose.encode(), b"\0", *parts))).digest()


class Key:
    """One node's key at one table. It signs only the results of `digest`."""

    def __init__(self, private: bytes) -> None:
        self.private = private
        self._signer = Ed25519PrivateKey.from_private_bytes(private)
        self.public = self._signer.public_key().public_bytes_raw()

    def sign(self, hashed: bytes) -> bytes:
        return self._signer.sign(hashed)


def verify(public: bytes, hashed: bytes, signature: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(public).verify(signature, hashed)
    except (InvalidSignature, ValueError):
        return False
    return True
