"""Plumbing that every room shares. It imports nothing else of xiaoer."""
