"""Forwarders for the functions of a release 1 project. The wiring itself is `xiaoer.bootstrap`."""
