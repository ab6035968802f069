"""The stack of template.yaml, run on moto."""
