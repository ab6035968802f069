"""Readers for the files under knowledge/. Each kind becomes blocks, and blocks become passages."""
