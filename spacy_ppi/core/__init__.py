"""The records, labels and file handling that every layer shares. No spaCy."""
