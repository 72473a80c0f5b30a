"""Games that one player cannot tell from the real one."""
