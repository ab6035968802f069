from xiaoer.language.packs import Pack
from xiaoer.language.zh import contacts, dates, numbers, times, words

PACK = Pack(
    cues=words.CUES,
    words=words.LISTS,
    addresses=contacts.addresses,
    names=contacts.names,
    dates=dates.find,
    times=times.find,
    numbers=numbers.find,
    spoken_digits=numbers.spoken_digits,
)
