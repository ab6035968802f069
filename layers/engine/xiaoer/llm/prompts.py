_NAMES = {"en": "English", "zh": "Chinese (中文)"}


def in_language(language: str) -> str:
    return f"Write in {_NAMES.get(language, f'the language whose code is {language}')}."
