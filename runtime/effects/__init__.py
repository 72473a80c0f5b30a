"""The event pipeline, and the effects that stand by it: replacements, triggers and layers."""
