import pytest

from xiaoer.language.address_parts import corrected_part
from xiaoer.language.utterance import utterance_of

ELM, HANGZHOU = "Flat 3, 14 Elm Road, Leeds", "杭州市西湖区文三路100号8楼502"


@pytest.mark.parametrize(
    ("held", "words", "change"),
    [
        (ELM, "it's 16, not 14", ("14", "16")),
        (ELM, "sorry, 16 Elm Road", ("14", "16")),
        (ELM, "Flat 5, not Flat 3", ("3", "5")),
        (ELM, "oops, flat 12", ("3", "12")),
        (HANGZHOU, "不对 是108号", ("100", "108")),
        (HANGZHOU, "不对 是9楼", ("8", "9")),
        (HANGZHOU, "不是502，是503", ("502", "503")),
        ("杭州市文三路18号502", "不对，是503", ("502", "503")),
        (HANGZHOU, "不对，是503", None),  # either of two numbers
        (ELM, "no, 16 Oak Street, York", None),
        (HANGZHOU, "15号能到吗", None),
        (HANGZHOU, "没人的话放1楼前台", None),
        (HANGZHOU, "不对，是3号楼", None),
        (ELM, "yes, and leave it with flat 4 if I'm out", None),
        (ELM, "sorry, not flat 5", None),
        (ELM, "wait 5", None),
        (ELM, "no, 14 is right but I need 2", None),
        (ELM, "will it come in 2 days", None),
        (ELM, "no, it's order A1002", None),
    ],
)
def test_one_number_of_an_address_is_corrected_only_if_it_is_plain_which(held, words, change):
    assert corrected_part(utterance_of(words), held, may_guess=True) == change
