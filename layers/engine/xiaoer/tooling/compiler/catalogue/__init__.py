"""Reads the tables under catalog/ into products."""
