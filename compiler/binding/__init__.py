"""Binding: what each word of an ability that refers back means. `binder` walks the tree and fills in `bindings`."""
