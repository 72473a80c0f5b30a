"""The playground: a page served to this computer alone."""
