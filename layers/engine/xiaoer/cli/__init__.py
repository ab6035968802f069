"""The `xiaoer` command. Each file of commands/ reads its arguments and calls on `tooling`."""
