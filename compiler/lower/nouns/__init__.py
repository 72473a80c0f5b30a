"""Noun phrases, filters, amounts and conditions, as expressions."""
