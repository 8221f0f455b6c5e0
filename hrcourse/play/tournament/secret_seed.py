"""Keeps the secret that makes the chance in a contest's games impossible to foresee."""

import json
import secrets

from hrcourse.common import storage
from hrcourse.common.errors import InputError

HEADING = {"format": "hrcourse-contest", "version": 1}


def secret() -> str:
    """Made once for each user, so that the same command gives the same standings again."""
    path = storage.home() / "contest.json"
    try:
        if not path.exists():
            storage.write_whole(path, json.dumps(HEADING | {"secret": secrets.token_hex(16)}))
        return str(json.loads(path.read_bytes())["secret"])
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise InputError(f"cannot use {path} ({error}); give a long --seed instead") from None
