"""The log viewer's page, as the playground shows it in a frame."""

from base64 import b64encode
from hashlib import sha256

# A sandboxed frame keeps its keys to itself, so it has to pass Esc on.
_ESCAPE = 'addEventListener("keydown", ({ key }) => key === "Escape" && parent.postMessage("escape", "*"), true);'
ESCAPE_HASH = b64encode(sha256(_ESCAPE.encode()).digest()).decode()
"""What the playground's content security policy must allow."""


def framed(page: str) -> str:
    """The script comes before the viewer's own policy, which holds for all that follows it."""
    return f"<script>{_ESCAPE}</script>{page}"
