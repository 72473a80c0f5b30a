"""Keywords, card frames and variants that have rules of their own, built from the verbs and from casting."""
