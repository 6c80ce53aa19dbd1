"""The spaCy components: thin adapters between a `Doc` and the engines."""
