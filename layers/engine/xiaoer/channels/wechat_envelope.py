"""WeChat's safe mode: a signed query, and a message that is encrypted inside XML or JSON."""

import base64
import hashlib
from typing import Any
from xml.etree import ElementTree

from pydantic_core import from_json

_BLOCK, _NONCE_BYTES = 32, 16


def signature(*parts: str) -> str:
    return hashlib.sha1("".join(sorted(parts)).encode(errors="replace")).hexdigest()


def fields_in(document: bytes) -> dict[str, Any]:
    """Raises ValueError. XML must open with its root, which leaves no place for a DTD."""
    if not document.lstrip().startswith(b"<xml>"):
        return dict(from_json(document))
    try:
        return {field.tag: field.text or "" for field in ElementTree.fromstring(document)}
    except ElementTree.ParseError as error:
        raise ValueError("not XML") from error


def decrypted(encoded: str, aes_key: str) -> tuple[bytes, str]:
    """The message, and the AppID that it is for. Raises ValueError."""
    from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
    from cryptography.hazmat.primitives.padding import PKCS7

    key = base64.b64decode(f"{aes_key}=")
    decryptor, unpadder = Cipher(algorithms.AES(key), modes.CBC(key[:16])).decryptor(), PKCS7(_BLOCK * 8).unpadder()
    padded = decryptor.update(base64.b64decode(encoded)) + decryptor.finalize()
    plain = (unpadder.update(padded) + unpadder.finalize())[_NONCE_BYTES:]
    end = 4 + int.from_bytes(plain[:4])
    return plain[4:end], plain[end:].decode()
