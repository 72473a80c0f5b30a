"""cardc compiles Magic: The Gathering ability text to typed Python, and plays it."""

from pkgutil import extend_path

__version__ = "0.2.0"

# Python that is started in a clone finds this folder first, and the rest of the package only where it is installed.
__path__ = extend_path(__path__, __name__)
