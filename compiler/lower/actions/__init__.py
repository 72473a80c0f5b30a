"""Instructions, as statements."""
