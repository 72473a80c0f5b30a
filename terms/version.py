"""The release. It is here so that the compiler can read it without importing the package that leads to everything."""

VERSION = "0.2.0"
