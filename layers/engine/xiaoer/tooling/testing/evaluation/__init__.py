"""Scores the planner on labelled messages."""
