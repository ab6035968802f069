"""What builds, runs, tests and packages a bot on a developer's machine. None of it goes into Lambda."""
