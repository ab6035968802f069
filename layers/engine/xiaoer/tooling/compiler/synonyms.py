"""A shop's own words for one thing, from knowledge/synonyms.yaml."""

import re
from pathlib import Path

from xiaoer.base.mistakes import Mistakes
from xiaoer.base.text import bare
from xiaoer.tooling.compiler.yaml_files import YamlFile, yaml_in

_MEND = "Write each group on a line, as `- [pot, teapot, 茶壶]`."


def read_synonyms(knowledge: Path) -> list[list[str]]:
    groups = []
    for file in map(YamlFile.read, yaml_in(knowledge, "synonyms")):
        if not isinstance(file.data or [], list):
            raise Mistakes(file.mistake((), "expected a list of groups of words", _MEND))
        mistakes = list(file.mistakes)
        for index, group in enumerate(file.data or []):
            written = group if isinstance(group, list) else [group]
            words = [word.strip() for each in written for word in re.split("[,，、]", str(each)) if bare(word)]
            if len(words) < 2 or any(isinstance(each, dict | list) for each in written):
                mistakes.append(file.mistake((index,), "a group is two or more words that mean alike", _MEND))
            groups.append(words)
        if mistakes:
            raise Mistakes(*mistakes)
    return groups
