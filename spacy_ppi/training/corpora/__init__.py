"""Converters from each corpus to labelled text."""
