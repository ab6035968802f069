"""The bot's prepared messages, from templates/."""

import re
from collections.abc import Mapping
from typing import Any

from xiaoer.language.translations import in_language
from xiaoer.replies.arguments import WrongArgument
from xiaoer.templating.templates import TemplateFault, names_in_template, render

Templates = Mapping[str, str | Mapping[str, str]]
_SUBJECT = re.compile(r"\s*(?:subject|title|主题|标题) *[:：](.*)\n", re.IGNORECASE)


def rendered(templates: Templates, name: str, language: str, variables: Mapping[str, Any]) -> tuple[str, str]:
    """Its title, which may be empty, and its text. They are parted first, so no variable can pose as a title."""
    if name not in templates:
        raise WrongArgument("template", f"expected one of {', '.join(templates) or 'the files of templates/'}")
    source = in_language(templates[name], language)
    subject = _SUBJECT.match(source)
    title, text = (subject[1], source[subject.end() :]) if subject else ("", source)
    try:
        return " ".join(render(title, variables).split()), render(text, variables).strip()
    except TemplateFault as fault:
        missing = ", ".join(sorted(names_in_template(source) - variables.keys()))
        cause = f"needs {missing}" if missing else f"failed: {str(fault).rpartition('` failed: ')[2]}"
        raise WrongArgument("variables", f"the template `{name}` {cause}") from None
