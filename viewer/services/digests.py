"""Short fingerprints that tell whether something has changed."""

from hashlib import blake2b


def digest_of(*parts: object) -> str:
    """The same in every process, for parts that are bytes or have a stable `repr`."""
    state = blake2b(digest_size=16)
    for part in parts:
        state.update(part if isinstance(part, bytes) else repr(part).encode())
        state.update(b"\0")
    return state.hexdigest()
