"""The commonest causes that the system and SQLite give, so that they too can be translated."""

from lanplay.text.phrase import Phrase, in_context, verbatim

_KNOWN = {
    phrase.english: phrase
    for phrase in (
        in_context("the system", "No space left on device"),
        in_context("the system", "Permission denied"),
        in_context("the system", "Read-only file system"),
        in_context("the system", "No such file or directory"),
        in_context("the system", "Is a directory"),
        in_context("the system", "Not a directory"),
        in_context("the system", "File exists"),
        in_context("the system", "Address already in use"),
        in_context("the system", "Network is unreachable"),
        in_context("the system", "Operation not permitted"),
        in_context("the system", "database or disk is full"),
        in_context("the system", "database is locked"),
        in_context("the system", "database disk image is malformed"),
        in_context("the system", "file is not a database"),
        in_context("the system", "disk I/O error"),
        in_context("the system", "unable to open database file"),
        in_context("the system", "attempt to write a readonly database"),
    )
}


def system_cause(text: str | None) -> Phrase:
    return _KNOWN.get(text or "") or verbatim(text or "")
