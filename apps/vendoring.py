"""Where a set's workflow gets cardc from. It is not on PyPI, where its bare name could be someone else's package."""

import base64
import hashlib
import io
import json
import zipfile
from importlib.metadata import distributions
from pathlib import Path

import cardc

WHEEL_NAME = f"cardc-{cardc.__version__}-py3-none-any.whl"
_WHEEL = "Wheel-Version: 1.0\nGenerator: cardc\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def git_origin() -> str | None:
    """The commit that pip installed cardc from (PEP 610), if that was not on this computer."""
    for distribution in distributions(name="cardc"):
        origin = json.loads(distribution.read_text("direct_url.json") or "{}")
        if (vcs := origin.get("vcs_info")) and not origin["url"].startswith("file:"):
            return f"{vcs['vcs']}+{origin['url']}@{vcs['commit_id']}"
    return None


def own_wheel() -> bytes:
    """The installed cardc, packed up again."""
    from cardc import apps

    package, info = Path(apps.__file__).parents[1], f"cardc-{cardc.__version__}.dist-info"
    paths = [path for path in sorted(package.rglob("*")) if path.is_file() and "__pycache__" not in path.parts]
    files = {f"cardc/{path.relative_to(package).as_posix()}": path.read_bytes() for path in paths}
    installed = next(one for one in distributions(name="cardc") if one.read_text("METADATA"))
    for name in ("METADATA", "entry_points.txt"):
        files[f"{info}/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{info}/WHEEL"] = _WHEEL.encode()
    record = [f"{name},sha256={_digest(content)},{len(content)}\n" for name, content in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as wheel:
        for name, content in files.items():
            wheel.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
