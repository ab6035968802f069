"""Sandboxed templates and conditions, and texts by language."""
