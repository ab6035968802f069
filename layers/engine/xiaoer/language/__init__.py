"""All that depends on a language. Each has a pack: a folder with its words, numbers, dates and phrases."""
