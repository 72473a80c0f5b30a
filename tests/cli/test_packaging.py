import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]
SETUPTOOLS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]


def test_every_folder_of_python_is_installed():
    modules = [path for top in SETUPTOOLS["package-dir"].values() for path in (ROOT / top).rglob("*.py")]
    packages = {".".join(("cardc", *path.parent.relative_to(ROOT).parts)).replace(".cardc", "") for path in modules}
    assert packages == set(SETUPTOOLS["packages"])
