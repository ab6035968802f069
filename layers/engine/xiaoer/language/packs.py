"""Customers mix languages, so the bot reads with every pack, and speaks with one."""

from pathlib import Path

LANGUAGES = ("en", "zh")


def folder_of(language: str) -> Path:
    return Path(__file__).parent / language
