"""The words that the compiler and the runtime both need."""
