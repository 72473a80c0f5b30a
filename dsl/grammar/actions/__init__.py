"""Instructions, and the sentences that join them."""
