from browsing import browser  # noqa: F401
from log.viewing import show  # noqa: F401
